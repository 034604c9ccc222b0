package mlfs.io.libsvm;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import mlfs.common.InputException;
import mlfs.common.Job;
import mlfs.common.Option;
import mlfs.common.Options;
import mlfs.data.Alignment;
import mlfs.data.Cells;
import mlfs.data.Column;
import mlfs.data.Dataset;
import mlfs.data.Feature;
import mlfs.data.Hierarchy;
import mlfs.data.Ids;
import mlfs.data.Kind;
import mlfs.data.NumberedFeatures;
import mlfs.data.Schema;
import mlfs.data.UnknownTags;
import mlfs.io.ReadOptions;
import mlfs.io.labels.LabelDeclaration;
import mlfs.io.labels.LabelNames;
import mlfs.io.labels.ListedLabels;
import mlfs.io.source.ChunkSize;
import mlfs.io.source.InputLimit;
import mlfs.io.source.RowOrigins;
import mlfs.io.source.TextFile;
import mlfs.io.source.Wording;

/**
 * Rows of LIBSVM files as a dataset. Feature 7 is named f7 and label 3 is named 3, whether the file counts from 0 or
 * from 1, so a test file matches its training file without a guess about either.
 */
public final class LibsvmRows {
    private final IndexedColumns features = new IndexedColumns("feature", InputLimit.COLUMNS);
    private final IndexedColumns labels = new IndexedColumns("label", InputLimit.LABELS);
    private final List<RowOrigins> parts = new ArrayList<>();
    private int rowCount;

    /** Refuses the options that name columns, which this format does not have. */
    public static void checkOptions(Path file, Options options) {
        for (Option<?> option : ReadOptions.NAMING_COLUMNS) {
            if (options.has(option)) {
                throw noColumns(file, option);
            }
        }
        if (options.has(ReadOptions.LABELS)
                && LabelDeclaration.namedFile(options).isEmpty()) {
            throw new InputException(file + " is a LIBSVM file, whose rows start with their labels. Leave out --labels,"
                    + " or give it an XML file that names the labels by their numbers.");
        }
    }

    public static InputException noColumns(Path file, Option<?> option) {
        return new InputException(file + " is a LIBSVM file, which has no column for " + option + ". Leave it out.");
    }

    /** False if there were no more rows. */
    public boolean add(LibsvmReader reader, ChunkSize chunk) {
        RowOrigins part = reader.read(features, labels, rowCount, chunk);
        InputLimit.ROWS.check((long) rowCount + part.rowCount(), "The files together");
        parts.add(part);
        rowCount += part.rowCount();
        return part.rowCount() > 0;
    }

    public IntFunction<String> places() {
        return RowOrigins.joined(
                List.copyOf(parts),
                parts.stream().mapToInt(RowOrigins::rowCount).toArray());
    }

    /** {@code declared} holds the labels of the XML file that the options name, or is null. */
    public Dataset dataset(String name, Path file, Hierarchy declared, Options options, Job job) {
        ListedLabels listed = listedLabels();
        if (declared != null) {
            listed = listed.declaredBy(LabelDeclaration.namedFile(options).orElseThrow(), declared, places());
        }
        BitSet ignored = ignored(file, options);
        Set<String> kept = options.all(ReadOptions.TYPE).stream()
                .map(type -> numeric(type, file))
                .collect(Collectors.toSet());
        int[] numbers = features.range()
                .filter(number -> !ignored.get(number) && !isId(number, kept, job))
                .toArray();
        List<Column> columns = IntStream.of(numbers).mapToObj(features::column).toList();
        BitSet numeric = new BitSet();
        for (int index = 0; index < numbers.length; index++) {
            numeric.set(index, !columns.get(index).isZeroOne());
        }
        List<Feature> described = new NumberedFeatures(numbers, numeric);
        return new Dataset(name, new Schema(described, listed.hierarchy(), true), rowCount, columns, listed.columns());
    }

    private static String numeric(ReadOptions.ColumnKind type, Path file) {
        if (type.kind() != Kind.NUMBER) {
            throw new InputException(file + " is a LIBSVM file, which holds only numbers. Leave out " + ReadOptions.TYPE
                            + " " + type + ".")
                    .about(ReadOptions.TYPE);
        }
        return type.column();
    }

    private boolean isId(int number, Set<String> kept, Job job) {
        if (!Ids.numbersTheRows("f", features.column(number), rowCount)
                || kept.contains("f" + number)
                || features.range().limit(2).count() < 2) {
            return false;
        }
        job.notice("Left out, because it only counts the rows, as an id does: 'f" + number
                + "'. If it is a measurement, add " + ReadOptions.TYPE + " f" + number + "=number");
        return true;
    }

    private BitSet ignored(Path file, Options options) {
        BitSet ignored = new BitSet();
        for (String typed : options.all(ReadOptions.IGNORE)) {
            for (String name : typed.split(",", -1)) {
                int number = NumberedFeatures.number(name.strip().toLowerCase(Locale.ROOT));
                if (!features.has(number)) {
                    throw new InputException(file + " has no column " + Wording.quoted(name) + ", which --ignore names."
                                    + " Its features are named by their numbers, as in f1.")
                            .about(ReadOptions.IGNORE);
                }
                ignored.set(number);
            }
        }
        return ignored;
    }

    /** The rows in a model's schema. A feature that they never mention is zero. */
    public Dataset dataset(Path file, Schema schema, BitSet needed, boolean truth, Options options, Job job) {
        List<Column> columns =
                new ArrayList<>(Collections.nCopies(schema.features().size(), Column.EMPTY));
        needed.stream().filter(index -> index < columns.size()).forEach(index -> {
            Feature wanted = schema.features().get(index);
            int number = NumberedFeatures.number(wanted.name());
            if (number < 0) {
                throw new InputException(file + " is a LIBSVM file, but the model needs named columns such as "
                        + Wording.quoted(wanted.name()) + ". Give rows in the format of the training data.");
            }
            columns.set(
                    index,
                    Alignment.convert(wanted, Feature.numeric(wanted.name()), features.column(number), rowCount, job));
        });
        int labelCount = schema.labels().size();
        Dataset rows = new Dataset(
                TextFile.stem(file),
                schema,
                rowCount,
                columns,
                Collections.nCopies(labelCount, Cells.allMissing(rowCount)));
        if (!truth) {
            return rows;
        }
        ListedLabels known = new LabelNames(options).apply(listedLabels()).knownTo(schema.labels());
        return UnknownTags.with(
                rows.withLabels(schema.labels(), known.columns().subList(0, labelCount)),
                known.hierarchy(),
                known.columns());
    }

    /** Without announced counts, the labels are those that occur: their numbers may be far apart. */
    private ListedLabels listedLabels() {
        int[] indexes = labels.range()
                .filter(index -> labels.isDeclared() || labels.occurs(index))
                .toArray();
        return new ListedLabels(
                Hierarchy.flat(IntStream.of(indexes).mapToObj(Integer::toString).toList()),
                IntStream.of(indexes).mapToObj(labels::column).toList(),
                new int[0]);
    }
}
