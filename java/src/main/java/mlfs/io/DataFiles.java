package mlfs.io;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import mlfs.common.InputException;
import mlfs.common.Job;
import mlfs.common.Options;
import mlfs.data.Dataset;
import mlfs.data.Hierarchy;
import mlfs.data.Labels;
import mlfs.data.Schema;
import mlfs.data.text.TextOptions;
import mlfs.io.assembly.ColumnSummary;
import mlfs.io.assembly.ModelColumns;
import mlfs.io.assembly.NewLabels;
import mlfs.io.assembly.NewRows;
import mlfs.io.assembly.OpenFile;
import mlfs.io.assembly.Preparation;
import mlfs.io.assembly.TableConverter;
import mlfs.io.assembly.TrainingFiles;
import mlfs.io.labels.ClusLabels;
import mlfs.io.labels.LabelDeclaration;
import mlfs.io.labels.LabelsXml;
import mlfs.io.source.ChunkSize;
import mlfs.io.source.TextFile;
import mlfs.io.table.Expected;
import mlfs.io.table.MemoryTable;
import mlfs.io.table.TableHeader;
import mlfs.io.table.TableReader;
import weka.core.Instances;

/** The one way in which every front end reads data files, under the {@link ReadOptions}. */
public final class DataFiles {
    private DataFiles() {}

    /** Files with the same columns, as one dataset to train on. */
    public static Dataset read(List<Path> files, Options options, Job job) {
        checkReadable(files);
        return new TrainingFiles(options, job).read(files);
    }

    /** As {@link #read}, and tells how each column was read. A LIBSVM file has none. */
    public static Dataset survey(List<Path> files, Options options, Job job, Consumer<ColumnSummary> columns) {
        checkReadable(files);
        return new TrainingFiles(options, job).surveying(columns).read(files);
    }

    /** The features of a table in memory that holds no labels. */
    public static Dataset features(MemoryTable table, Options options, Job job) {
        return new TrainingFiles(options, job).features(table.reader());
    }

    /** The columns of a table in memory that a model reads, by their kinds in training, and not yet aligned. */
    public static Dataset features(MemoryTable table, Schema schema, BitSet neededFeatures, Job job) {
        TableReader reader = table.reader();
        ModelColumns columns = new ModelColumns(reader.header(), schema, neededFeatures);
        return columns.read("X", reader.read(columns.wanted(), ChunkSize.ALL), Options.DEFAULTS, job);
    }

    /** A table in memory, as a file would be read. */
    public static Dataset read(MemoryTable table, Options options, Job job) {
        return new TrainingFiles(options, job).read(table.reader());
    }

    /** As {@link #read}, where a label that {@code isNew} is unknown in each file that never uses it. */
    public static Dataset read(List<Path> files, Options options, Predicate<String> isNew, Job job) {
        checkReadable(files);
        List<TableHeader> headers = ReadOptions.listsLabels(options) || files.size() == 1
                ? List.of()
                : files.stream().flatMap(file -> header(file, options).stream()).toList();
        return new TrainingFiles(options, job)
                .with(new NewLabels(isNew, files.stream().map(Path::toString).toList(), headers))
                .read(files);
    }

    /** The same for tables in memory, which have distinct names. */
    public static Dataset readTables(List<MemoryTable> tables, Options options, Predicate<String> isNew, Job job) {
        TableReader[] readers = tables.stream().map(MemoryTable::reader).toArray(TableReader[]::new);
        List<TableHeader> headers = Stream.of(readers).map(TableReader::header).toList();
        List<String> names =
                headers.stream().map(header -> header.file().toString()).toList();
        return new TrainingFiles(options, job)
                .with(new NewLabels(isNew, names, ReadOptions.listsLabels(options) ? List.of() : headers))
                .read(readers);
    }

    /** Lets every function here read the files that need another library, for as long as the process runs. */
    public static void useConverter(TableConverter converter) {
        OpenFile.useConverter(converter);
    }

    /** A table in memory as {@link #readAs} reads a file, or without {@code truth} as {@link #readUnlabelled}. */
    public static Dataset readAs(
            MemoryTable table, Options options, Schema schema, BitSet neededFeatures, boolean truth, Job job) {
        TableReader reader = table.reader();
        NewRows rows = new NewRows(options, schema, neededFeatures, truth, job);
        List<Dataset> parts = new ArrayList<>();
        rows.read(reader, ChunkSize.ALL, parts::add);
        return joined(parts, rows, reader.header().file());
    }

    /**
     * Rows to test on, in exactly {@code schema}. Columns are matched by name. Absent labels are missing,
     * and features that are not needed are zero. No rows or labels are dropped, whatever the options say.
     */
    public static Dataset readAs(List<Path> files, Options options, Schema schema, BitSet neededFeatures, Job job) {
        return whole(files, new NewRows(options, schema, neededFeatures, true, job));
    }

    /** As {@link #readAs}, to predict on: labels are not read, so their cells may hold anything. */
    public static Dataset readUnlabelled(
            List<Path> files, Options options, Schema schema, BitSet neededFeatures, Job job) {
        return whole(files, new NewRows(options, schema, neededFeatures, false, job));
    }

    private static Dataset whole(List<Path> files, NewRows rows) {
        checkReadable(files);
        List<Dataset> parts = new ArrayList<>();
        files.forEach(file -> rows.read(file, ChunkSize.ALL, parts::add));
        return joined(parts, rows, files.get(0));
    }

    private static Dataset joined(List<Dataset> parts, NewRows rows, Path source) {
        if (parts.isEmpty()) {
            throw new InputException(source + " has no rows. Check that the file is whole.");
        }
        return rows.join(parts);
    }

    /** As {@link #readUnlabelled}, in chunks of bounded size. A file without rows gives no chunk. */
    public static void streamUnlabelled(
            List<Path> files, Options options, Schema schema, BitSet neededFeatures, Job job, Consumer<Dataset> chunk) {
        checkReadable(files);
        NewRows rows = new NewRows(options, schema, neededFeatures, false, job);
        files.forEach(file -> rows.read(file, ChunkSize.STREAMED, chunk));
    }

    /**
     * Does for data in memory what {@link #read} does last: checks or adds ancestors, then applies {@code --dag},
     * {@code --sample} and {@code --min-label-count}.
     */
    public static Dataset prepare(Dataset data, Options options, Job job) {
        return Preparation.forTraining(data, options, Labels.BY_ROW, job);
    }

    /** Every file that {@link #read} would open: the data, and those of its labels, words and prices. */
    public static List<Path> dependencies(List<Path> files, Options options) {
        checkReadable(files);
        List<Path> all = new ArrayList<>(files);
        LabelDeclaration.namedFile(options)
                .or(() -> header(files.get(0), options)
                        .filter(header -> hasLabelColumns(header, options))
                        .flatMap(header -> LabelDeclaration.declaringFile(header.file(), options)))
                .ifPresent(all::add);
        options.all(ReadOptions.VOCABULARY).forEach(file -> all.add(Path.of(file)));
        options.all(TextOptions.IGNORE_WORDS).forEach(file -> all.add(Path.of(file)));
        options.all(CostsFile.OPTION).forEach(file -> all.add(Path.of(file)));
        return all;
    }

    /** The names in a file's header. LIBSVM and fastText files have none. */
    public static List<String> columnNames(Path file, Options options) {
        return header(file, options).map(TableHeader::names).orElse(List.of());
    }

    /**
     * The labels that {@code --labels}, an XML beside the file, MEKA's relation name or Clus's attribute declares,
     * without reading any row. Empty if none does, and for tags and LIBSVM, where only the rows tell.
     */
    public static Optional<Hierarchy> declaredLabels(Path file, Options options) {
        return header(file, options).flatMap(header -> {
            if (header.hierarchical() != TableHeader.ABSENT) {
                return Optional.of(ClusLabels.hierarchy(
                        header.fields().get(header.hierarchical()).values(), file));
            }
            return hasLabelColumns(header, options)
                    ? LabelDeclaration.of(header, options, Job.silent())
                    : Optional.empty();
        });
    }

    /** The labels that MEKA's {@code -C} in the relation name declares. */
    public static Optional<Hierarchy> declaredLabels(Instances instances) {
        List<String> names = IntStream.range(0, instances.numAttributes())
                .mapToObj(index -> instances.attribute(index).name())
                .toList();
        return LabelDeclaration.fromRelation(instances.relationName(), names, "The data");
    }

    /** The attributes that {@code --labels} names, else those that the relation name declares. */
    public static Optional<Hierarchy> declaredLabels(Instances instances, Options options) {
        return options.has(ReadOptions.LABELS) ? LabelDeclaration.of(instances, options) : declaredLabels(instances);
    }

    /**
     * A relation name with MEKA's {@code -C} made true for these columns, or taken out where the labels are neither
     * first nor last. Empty if the name has no {@code -C}.
     */
    public static Optional<String> correctedRelation(String relation, List<String> columns, List<String> labels) {
        return LabelDeclaration.correctedRelation(relation, labelCount(columns, labels));
    }

    /** The signed count that stands for these labels, if they are the first or the last of the columns. */
    public static OptionalInt labelCount(List<String> columns, List<String> labels) {
        int count = labels.size();
        if (labels.equals(columns.subList(0, count))) {
            return OptionalInt.of(count);
        }
        return labels.equals(columns.subList(columns.size() - count, columns.size()))
                ? OptionalInt.of(-count)
                : OptionalInt.empty();
    }

    /** The labels of a MULAN XML file, in its order. */
    public static Hierarchy labelsXml(Path xml) {
        return LabelsXml.read(xml);
    }

    private static boolean hasLabelColumns(TableHeader header, Options options) {
        return header.hierarchical() == TableHeader.ABSENT && !ReadOptions.listsLabels(options);
    }

    private static Optional<TableHeader> header(Path path, Options options) {
        checkReadable(List.of(path));
        if (TextFile.isStandardInput(path)) {
            return Optional.empty();
        }
        try (OpenFile file = OpenFile.of(path, options, Expected.HEADER, Job.silent())) {
            return Optional.ofNullable(file.table())
                    .filter(table -> !table.implied().has(ReadOptions.LABEL_LIST))
                    .map(TableReader::header);
        }
    }

    /** A mistyped second file is reported before the first is read. */
    private static void checkReadable(List<Path> files) {
        if (files.isEmpty()) {
            throw new InputException("No data file is named. Give at least one.");
        }
        files.forEach(OpenFile::checkReadable);
    }
}
