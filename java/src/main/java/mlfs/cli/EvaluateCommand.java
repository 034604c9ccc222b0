package mlfs.cli;

import java.nio.file.Path;
import java.util.List;
import mlfs.common.InputException;
import mlfs.common.Job;
import mlfs.common.Option;
import mlfs.common.Options;
import mlfs.data.Dataset;
import mlfs.evaluation.EvaluateOptions;
import mlfs.evaluation.Evaluation;
import mlfs.evaluation.Experiment;
import mlfs.evaluation.Experiments;
import mlfs.io.DataFiles;
import mlfs.io.ReadOptions;
import mlfs.learning.Model;
import mlfs.options.LearnOptions;
import mlfs.options.Recipes;
import mlfs.options.SelectOptions;

/** {@code evaluate}: cross-validation, a test file, or a saved model. */
final class EvaluateCommand implements Command {
    private static final Option<Boolean> PER_LABEL =
            Option.flag("per-label", "Also measure each label, over all folds.");

    @Override
    public String name() {
        return "evaluate";
    }

    @Override
    public String summary() {
        return "Measure a model by cross-validation, on a test file, or as it was saved.";
    }

    @Override
    public List<Option<?>> options() {
        return Command.join(
                SelectOptions.ALL,
                LearnOptions.ALL,
                EvaluateOptions.ALL,
                List.of(SavedModel.MEASURED, SavedModel.TRUST, PER_LABEL),
                EvaluationFiles.OPTIONS,
                ReadOptions.ALL);
    }

    @Override
    public List<Option<?>> usual() {
        return Command.join(NAMING, List.of(EvaluateOptions.TEST, SavedModel.MEASURED, ReadOptions.GROUPS, PER_LABEL));
    }

    @Override
    public void run(List<Path> files, Options options, Job job, Output output) {
        check(options, job);
        EvaluationFiles written = new EvaluationFiles(files, options);
        Dataset rows;
        Evaluation evaluation;
        if (options.has(SavedModel.MEASURED)) {
            Model model = SavedModel.open(Path.of(options.get(SavedModel.MEASURED)), options);
            rows = Experiments.rowsFor(model, files, options, job);
            evaluation = written.during(
                    listener -> Evaluation.of(model, rows, options, listener, job), rows, fold -> "1", job);
        } else {
            Experiment experiment = Experiments.of(DataFiles.read(files, options, job), options, job);
            rows = experiment.predicted();
            evaluation = written.during(
                    listener -> Evaluation.run(experiment, options, listener, job), rows, experiment::foldName, job);
        }
        EvaluationOutput.print(evaluation, rows.hierarchy(), options.get(PER_LABEL), job, output);
    }

    private static void check(Options options, Job job) {
        if (options.has(SavedModel.MEASURED)) {
            List<Option<?>> training = Command.join(
                    SelectOptions.ALL,
                    LearnOptions.ALL,
                    EvaluateOptions.ALL,
                    List.of(ReadOptions.SAMPLE, ReadOptions.GROUPS, ReadOptions.MIN_LABEL_COUNT));
            for (Option<?> option : training) {
                if (options.has(option) && option != EvaluateOptions.EMPTY_LABELS) {
                    throw new InputException(option + " cannot go with --model, which measures a saved model as it is,"
                            + " on all rows of DATA. Drop one of the two.");
                }
            }
        }
        Recipes.of(options);
        EvaluateOptions.check(options);
        SelectOptions.noticeIdleAggregation(options, job);
    }
}
