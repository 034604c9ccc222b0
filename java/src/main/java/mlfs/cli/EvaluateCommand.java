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
import mlfs.evaluation.review.ReviewTable;
import mlfs.evaluation.update.ModelComparison;
import mlfs.io.DataFiles;
import mlfs.io.ReadOptions;
import mlfs.io.source.TextFile;
import mlfs.learning.Model;
import mlfs.options.LearnOptions;
import mlfs.options.Recipes;
import mlfs.options.SelectOptions;
import mlfs.options.StoredOptions;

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
        return "Measure a model by cross-validation, on a test file, or as it was saved; or compare two.";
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
        if (options.all(SavedModel.MEASURED).size() > 1) {
            compare(files, options, job, output);
            return;
        }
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

    private static void compare(List<Path> files, Options options, Job job, Output output) {
        if (options.all(SavedModel.MEASURED).size() > 2) {
            throw new InputException("--model is given more than twice. Compare two at a time: the old, then the new.");
        }
        for (Option<?> option : EvaluationFiles.OPTIONS) {
            if (options.has(option) && option != EvaluationFiles.PREDICTIONS) {
                throw new InputException(option + " is about one model. Drop it, or give --model once.");
            }
        }
        if (files.stream().anyMatch(TextFile::isStandardInput)) {
            throw new InputException(
                    "Each model reads the rows for itself, so they cannot come from standard input. Name a file.");
        }
        ReviewFile written = options.has(EvaluationFiles.PREDICTIONS)
                ? ReviewFile.checked(
                        options.get(EvaluationFiles.PREDICTIONS), "a table of changed rows", "gain", files, options)
                : null;
        List<Model> models = options.all(SavedModel.MEASURED).stream()
                .map(name -> SavedModel.open(Path.of(name), options))
                .toList();
        List<ModelComparison.Side> sides = models.stream()
                .map(model -> ModelComparison.Side.of(model, Experiments.rowsFor(model, files, options, job), job))
                .toList();
        ModelComparison.Side next = sides.get(1);
        Options reading = StoredOptions.of(models.get(1)).with(options);
        ModelComparison comparison = ModelComparison.of(sides.get(0), next, reading, job);
        ReviewTable changed = comparison.changedRows(next.rows(), reading);
        if (written != null) {
            written.write(changed);
        }
        ComparisonOutput.print(comparison, changed, options.get(PER_LABEL), output);
    }

    private static void check(Options options, Job job) {
        if (options.has(SavedModel.MEASURED)) {
            List<Option<?>> training = Command.join(
                    SelectOptions.ALL,
                    LearnOptions.ALL,
                    EvaluateOptions.ALL,
                    List.of(ReadOptions.SAMPLE, ReadOptions.GROUPS, ReadOptions.MIN_LABEL_COUNT));
            for (Option<?> option : training) {
                Option<?> allowed =
                        options.all(SavedModel.MEASURED).size() > 1 ? ReadOptions.GROUPS : EvaluateOptions.EMPTY_LABELS;
                if (options.has(option) && option != allowed) {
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
