package mlfs.io.assembly;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import mlfs.common.InputException;
import mlfs.common.Job;
import mlfs.common.Options;
import mlfs.data.Dataset;
import mlfs.data.Hierarchy;
import mlfs.io.ReadOptions;
import mlfs.io.labels.LabelDeclaration;
import mlfs.io.labels.LabelsXml;
import mlfs.io.libsvm.LibsvmReader;
import mlfs.io.libsvm.LibsvmRows;
import mlfs.io.source.ChunkSize;
import mlfs.io.source.TextFile;
import mlfs.io.table.Expected;
import mlfs.io.table.RawTable;
import mlfs.io.table.TableReader;

/** Reads files of one format, one after the other, as one dataset. */
public final class TrainingFiles {
    private final Job job;
    private final List<RawTable> tables = new ArrayList<>();
    private final LibsvmRows libsvm = new LibsvmRows();
    private Options options;
    private FileFormat format;
    private ColumnRoles roles;
    private Hierarchy libsvmLabels;
    private boolean sparse;
    private int matrixWidth;
    private boolean labelled = true;
    private Consumer<ColumnSummary> survey;
    private NewLabels newLabels = NewLabels.NONE;

    public TrainingFiles(Options options, Job job) {
        this.options = options;
        this.job = job;
    }

    /** Has each column described as it is read, those without a role too. */
    public TrainingFiles surveying(Consumer<ColumnSummary> listener) {
        survey = listener;
        return this;
    }

    public TrainingFiles with(NewLabels labels) {
        newLabels = labels;
        return this;
    }

    /** The features of a table that holds no labels. Its columns of free text count as texts. */
    public Dataset features(TableReader table) {
        labelled = false;
        add(table);
        LabelledTable unlabelled = new LabelledTable(tables.get(0), roles.labels, List.of());
        return new TrainingTable(unlabelled, roles, matrixWidth, options, job).dataset("X", survey);
    }

    public Dataset read(List<Path> files) {
        for (Path path : files) {
            try (OpenFile file = OpenFile.of(path, options, Expected.TRAINING, job)) {
                if (format != null && file.format() != format) {
                    throw new InputException(files.get(0) + " is " + format.name() + ", but " + path + " is "
                            + file.format().name() + ". Files that are read as one dataset need the same format.");
                }
                format = file.format();
                if (format == FileFormat.LIBSVM) {
                    addLibsvm(file.text());
                } else {
                    add(file.table());
                }
            }
        }
        String stem = TextFile.stem(files.get(0));
        String name = files.size() == 1 ? stem : LabelsXml.wholeName(stem);
        if (format == FileFormat.LIBSVM) {
            Dataset data = libsvm.dataset(name, files.get(0), libsvmLabels, options, job);
            return Preparation.forTraining(
                    newLabels.unknownWhereUnused(data, libsvm.places(), job), options, libsvm.places(), job);
        }
        return ofTables(name);
    }

    public Dataset read(TableReader... readers) {
        Stream.of(readers).forEach(this::add);
        return ofTables(TextFile.stem(readers[0].header().file()));
    }

    private Dataset ofTables(String name) {
        RawTable table = roles.filter.applyToAll(RawTable.join(tables, job), roles.header.file());
        tables.clear();
        if (TotalsRow.hasCaption(table)) {
            TotalsRow.warn(table, job);
        }
        LabelledTable withLabels = LabelledTable.forTraining(table, roles, options, job);
        Dataset data = new TrainingTable(withLabels, roles, matrixWidth, options, job)
                .dataset(name, survey)
                .withSparseForm(sparse);
        if (TotalsRow.hasSums(data)) {
            TotalsRow.warn(withLabels.table(), job);
        }
        IntFunction<String> places = withLabels.table().places();
        return Preparation.forTraining(newLabels.unknownWhereUnused(data, places, job), options, places, job);
    }

    private void addLibsvm(TextFile file) {
        ReadOptions.checkDetails(options);
        LibsvmRows.checkOptions(file.path(), options);
        libsvmLabels = LabelDeclaration.inNamedFile(options, job)
                .or(() -> LabelDeclaration.ofSkos(List.of(), options, job))
                .orElse(null);
        libsvm.add(new LibsvmReader(file, job), ChunkSize.ALL);
    }

    private void add(TableReader given) {
        if (roles == null) {
            options = ReadOptions.withTypedTexts(options.with(given.implied()));
            matrixWidth = given.matrixWidth();
            ReadOptions.checkDetails(options);
            roles = new ColumnRoles(newLabels.widest(given.header()), options, labelled, job);
        }
        TableReader reader = newLabels.padded(given, roles);
        if (reader.header() != roles.header) {
            roles.header.checkSameColumns(reader.header());
        }
        given.header().giveDoubt(job);
        tables.add(reader.read(roles.wanted(reader.header(), survey != null), ChunkSize.ALL));
        sparse |= given.hadSparseRows();
    }
}
