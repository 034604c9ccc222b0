package mlfs.explorer.input;

import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.IntStream;
import mlfs.common.InputException;
import mlfs.common.Job;
import mlfs.common.Option;
import mlfs.common.Options;
import mlfs.data.Dataset;
import mlfs.data.Hierarchy;
import mlfs.data.WekaView;
import mlfs.io.DataFiles;
import mlfs.io.FileKind;
import mlfs.io.ReadOptions;
import mlfs.io.WholeFile;
import weka.core.Instance;
import weka.core.Instances;

/**
 * What the Preprocess tab holds, which may be filtered or edited, and may never have been in a file.
 *
 * @param origin the file that it probably came from, or null. It counts only as far as it proves to fit the data
 */
public record PreprocessSource(Instances instances, Path origin) implements DataSource {
    /** Enough for every double to read back as itself. Weka's own saver keeps six. */
    private static final int ALL_DECIMALS = 340;

    static void save(Instances instances, Path file, Job job) {
        job.begin("Saving", instances.size());
        WholeFile.write(file, FileKind.marked("ARFF data", "@relation "), out -> {
            Writer text = new OutputStreamWriter(out, StandardCharsets.UTF_8);
            text.write(new Instances(instances, 0).toString());
            for (Instance row : instances) {
                text.write(row.toStringMaxDecimalDigits(ALL_DECIMALS) + "\n");
                job.advance(1);
            }
            text.flush();
        });
    }

    @Override
    public String name() {
        return "Preprocess tab";
    }

    @Override
    public List<Option<?>> readOptions() {
        return List.of(ReadOptions.SAMPLE, ReadOptions.MIN_LABEL_COUNT, ReadOptions.ADD_ANCESTORS, ReadOptions.DAG);
    }

    @Override
    public List<String> columns(Options options) {
        return IntStream.range(0, instances.numAttributes())
                .mapToObj(index -> instances.attribute(index).name())
                .toList();
    }

    @Override
    public Optional<LoadedData> read(Options options, Job job) {
        Options declared = options.has(ReadOptions.LABELS) ? options : withXmlBesideOrigin(options);
        return DataFiles.declaredLabels(instances, declared).map(labels -> {
            if (instances.isEmpty()) {
                throw new InputException("The Preprocess tab holds no rows. Undo its last step, or open a file.");
            }
            Dataset data = DataFiles.prepare(WekaView.toDataset(instances, labels, job), declared, job);
            LoadedData loaded = new LoadedData(name(), data, naming(labels, declared), List.of(), instances);
            return origin == null ? loaded : loaded.foundIn(origin, Job.silent());
        });
    }

    private Options withXmlBesideOrigin(Options options) {
        try {
            List<Path> files = origin == null ? List.of() : DataFiles.dependencies(List.of(origin), Options.DEFAULTS);
            boolean fits = files.size() == 2
                    && Set.copyOf(columns(options))
                            .containsAll(DataFiles.labelsXml(files.get(1)).names());
            return fits ? options.with(ReadOptions.LABELS, files.get(1).toString()) : options;
        } catch (InputException e) {
            // Weka opens formats that we do not, and the file may be gone by now.
            return options;
        }
    }

    /** The command line names the labels, so that no XML beside the data's file can overrule the header. */
    private Options naming(Hierarchy labels, Options options) {
        if (options.has(ReadOptions.LABELS)) {
            return options;
        }
        OptionalInt count = DataFiles.labelCount(columns(options), labels.names());
        return options.with(ReadOptions.LABELS, Integer.toString(count.orElseThrow()));
    }
}
