package mlfs.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import mlfs.common.InputException;
import mlfs.common.Job;
import mlfs.common.Option;
import mlfs.common.Options;
import mlfs.data.Dataset;
import mlfs.evaluation.EvaluateOptions;
import mlfs.evaluation.Evaluation;
import mlfs.evaluation.Experiment;
import mlfs.evaluation.Experiments;
import mlfs.evaluation.PredictionFile;
import mlfs.io.DataFiles;
import mlfs.io.PredictionTable;
import mlfs.io.ReadOptions;
import mlfs.learning.LearnOptions;
import mlfs.learning.Model;
import mlfs.selection.SelectOptions;

/** {@code evaluate}: cross-validation, a test file, or a saved model. */
final class EvaluateCommand implements Command {
    private static final Option<String> MODEL =
            Option.text("model", "FILE", null, "Measure this saved model on DATA, and train nothing.");
    private static final Option<String> PREDICTIONS = Option.text(
            "predictions", "FILE", null, "Write each row's predicted labels as CSV, from the fold that tested it.");
    private static final Option<Boolean> PROBABILITIES =
            Option.flag("probabilities", "With --predictions, write confidences instead of 0 and 1.");
    private static final Option<Boolean> TAGS =
            Option.flag("tags", "With --predictions, write one column of label names.");
    private static final Option<Boolean> SHOW_FOLD =
            Option.flag("show-fold", "With --predictions, add a column with each row's fold.");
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
                List.of(MODEL, SavedModel.TRUST, PREDICTIONS, PROBABILITIES, TAGS, SHOW_FOLD, PER_LABEL),
                ReadOptions.ALL);
    }

    @Override
    public void run(List<Path> files, Options options, Job job, Output output) {
        check(options, job);
        Path predictions = destination(PREDICTIONS, files, options);
        Dataset rows;
        Evaluation evaluation;
        if (options.has(MODEL)) {
            Model model = SavedModel.open(Path.of(options.get(MODEL)), options);
            rows = Experiments.rowsFor(model, files, options, job);
            try (PredictionFile file = open(predictions, rows, fold -> "1", options)) {
                evaluation = Evaluation.of(model, rows, options, file == null ? batch -> {} : file, job);
                if (file != null) {
                    file.save();
                }
            }
        } else {
            Experiment experiment = Experiments.of(DataFiles.read(files, options, job), options, job);
            rows = experiment.predicted();
            try (PredictionFile file = open(predictions, rows, experiment::foldName, options)) {
                evaluation = Evaluation.run(experiment, options, file == null ? batch -> {} : file, job);
                if (file != null) {
                    file.save();
                }
            }
        }
        EvaluationOutput.print(evaluation, rows.hierarchy(), options.get(PER_LABEL), job, output);
    }

    private static void check(Options options, Job job) {
        if (options.has(MODEL)) {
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
        LearnOptions.check(options);
        EvaluateOptions.check(options);
        SelectOptions.noticeIdleAggregation(options, job);
        for (Option<Boolean> detail : List.of(PROBABILITIES, TAGS, SHOW_FOLD)) {
            if (options.get(detail) && !options.has(PREDICTIONS)) {
                throw new InputException(detail + " shapes the file of predictions. Add --predictions FILE.");
            }
        }
        if (options.has(PREDICTIONS)
                && options.has(ReadOptions.SAMPLE)
                && !options.has(ReadOptions.ID)
                && !options.has(EvaluateOptions.TEST)) {
            throw new InputException("With --sample, --predictions would not say which rows it holds."
                    + " Add --id COLUMN, or first save the sample with mlfs convert.");
        }
    }

    private static Path destination(Option<String> option, List<Path> files, Options options) {
        if (!options.has(option)) {
            return null;
        }
        List<Path> inputs = new ArrayList<>(files);
        options.all(MODEL).forEach(model -> inputs.add(Path.of(model)));
        return Destination.checked(options.get(option), inputs, options);
    }

    private static PredictionFile open(Path file, Dataset rows, IntFunction<String> foldNames, Options options) {
        if (file == null) {
            return null;
        }
        PredictionTable.Cells cells =
                options.get(PROBABILITIES) ? PredictionTable.Cells.PROBABILITIES : PredictionTable.Cells.ZERO_ONE;
        if (options.get(TAGS)) {
            cells = options.get(PROBABILITIES)
                    ? PredictionTable.Cells.TAGS_WITH_PROBABILITIES
                    : PredictionTable.Cells.TAGS;
        }
        return new PredictionFile(
                file, rows, cells, options.get(ReadOptions.ID), options.get(SHOW_FOLD) ? foldNames : null);
    }
}
