package mlfs.io.assembly;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import mlfs.common.InputException;
import mlfs.common.Job;
import mlfs.common.Option;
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
import mlfs.io.table.RawTable;
import mlfs.io.table.TableReader;

/** Reads files of one format, one after the other, as one dataset. */
public final class TrainingFiles {
    private final Options options;
    private final Job job;
    private final List<RawTable> tables = new ArrayList<>();
    private final LibsvmRows libsvm = new LibsvmRows();
    private FileFormat format;
    private ColumnRoles roles;
    private Hierarchy libsvmLabels;

    public TrainingFiles(Options options, Job job) {
        this.options = options;
        this.job = job;
        requireFor(ReadOptions.TAG_SEPARATOR, ReadOptions.LABEL_LIST);
        requireFor(ReadOptions.PATH_SEPARATOR, ReadOptions.LABEL_LIST);
        requireFor(ReadOptions.NGRAMS, ReadOptions.TEXT);
    }

    private void requireFor(Option<?> detail, Option<?> column) {
        if (options.changes(detail) && !options.has(column)) {
            throw new InputException(detail + " applies to the column that " + column + " names. Give " + column + ".");
        }
    }

    public Dataset read(List<Path> files) {
        for (Path path : files) {
            try (TextFile file = new TextFile(path, options.get(ReadOptions.ENCODING), job, true)) {
                FileFormat own = FileFormat.of(file);
                if (format != null && own != format) {
                    throw new InputException(files.get(0) + " is " + format + ", but " + path + " is " + own
                            + ". Files that are read as one dataset need the same format.");
                }
                format = own;
                add(file);
            }
        }
        String name =
                files.size() == 1 ? TextFile.stem(files.get(0)) : LabelsXml.wholeName(TextFile.stem(files.get(0)));
        if (format == FileFormat.LIBSVM) {
            Dataset data = libsvm.dataset(name, files.get(0), libsvmLabels, options);
            return Preparation.forTraining(data, options, libsvm.places(), job);
        }
        RawTable table = RawTable.join(tables, job);
        Dataset data = new TrainingTable(table, roles, options, job).dataset(name);
        return Preparation.forTraining(data, options, table.places(), job);
    }

    private void add(TextFile file) {
        if (format == FileFormat.LIBSVM) {
            LibsvmRows.checkOptions(file.path(), options);
            libsvmLabels =
                    LabelDeclaration.namedXml(options).map(LabelsXml::read).orElse(null);
            libsvm.add(new LibsvmReader(file, job), ChunkSize.ALL);
            return;
        }
        TableReader reader = format.open(file, job);
        if (roles == null) {
            roles = new ColumnRoles(reader.header(), options);
        } else {
            roles.header.checkSameColumns(reader.header());
        }
        tables.add(reader.read(roles.asText(reader.header()), ChunkSize.ALL));
    }
}
