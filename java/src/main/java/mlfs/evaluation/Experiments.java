package mlfs.evaluation;

import java.nio.file.Path;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import mlfs.common.InputException;
import mlfs.common.Job;
import mlfs.common.Option;
import mlfs.common.Options;
import mlfs.common.Spelling;
import mlfs.data.Dataset;
import mlfs.data.Split;
import mlfs.io.DataFiles;
import mlfs.io.ReadOptions;
import mlfs.learning.Model;
import mlfs.options.StoredOptions;

/** Sets up the experiment that the options describe, reading the files that they name. */
public final class Experiments {
    private Experiments() {}

    public static Experiment of(Dataset data, Options options, Job job) {
        EvaluateOptions.check(options);
        return completed(folds(data, options, job), options, job);
    }

    /** As {@link #of}, on the user's own splits. */
    public static Experiment of(Dataset data, List<Split> splits, Options options, Job job) {
        return completed(Experiment.of(data, splits), options, job);
    }

    /** Labelled rows to measure a model on, read as its training rows were unless the options say otherwise. */
    public static Dataset rowsFor(Model model, List<Path> files, Options options, Job job) {

        Options reading = StoredOptions.of(model).with(options);
        Dataset rows = DataFiles.readAs(files, reading, model.schema(), model.usedFeatures(), job);
        Experiment.checkMeasurable(rows);
        noticeUnmeasured(rows, job);
        return rows;
    }

    private static Experiment folds(Dataset data, Options options, Job job) {
        if (options.has(EvaluateOptions.TEST)) {
            return Experiment.holdOut(data, rows(EvaluateOptions.TEST, data, options, job));
        }
        if (options.has(EvaluateOptions.FOLD_FILE)) {
            Path file = Path.of(options.get(EvaluateOptions.FOLD_FILE));
            return Experiment.ofNamedFolds(data, UserFolds.read(file, data.rowCount()), file.toString());
        }
        if (options.has(ReadOptions.FOLD_COLUMN)) {
            String column = options.get(ReadOptions.FOLD_COLUMN);
            if (!data.asides().containsKey(column)) {
                throw new InputException(data.name() + " was not read with '" + column + "' as its column of folds."
                                + " Give " + ReadOptions.FOLD_COLUMN + " when the data is read.")
                        .about(ReadOptions.FOLD_COLUMN);
            }
            return Experiment.ofNamedFolds(data, data.asides().get(column), "Column '" + column + "'");
        }
        return Experiment.crossValidation(data, options, options.get(ReadOptions.GROUPS));
    }

    private static Experiment completed(Experiment experiment, Options options, Job job) {
        noticeUnmeasured(experiment.predicted(), job);
        return options.has(EvaluateOptions.VALIDATION)
                ? experiment.withValidation(rows(EvaluateOptions.VALIDATION, experiment.data(), options, job))
                : experiment;
    }

    private static void noticeUnmeasured(Dataset rows, Job job) {
        List<String> unknown = IntStream.range(0, rows.labelCount())
                .filter(label -> !rows.hasGroundTruth(label))
                .mapToObj(rows.hierarchy()::name)
                .toList();
        if (!unknown.isEmpty()) {
            job.notice("These labels are absent from " + rows.name() + ", or missing in all of its rows, so no measure"
                    + " counts them: " + Spelling.some(unknown) + ". Check the spelling of their columns.");
        }
    }

    private static Dataset rows(Option<String> files, Dataset data, Options options, Job job) {
        BitSet everyFeature = new BitSet();
        everyFeature.set(0, data.featureCount());
        return DataFiles.readAs(
                options.all(files).stream().map(Path::of).toList(), options, data.schema(), everyFeature, job);
    }
}
