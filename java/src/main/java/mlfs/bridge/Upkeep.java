package mlfs.bridge;

import java.util.List;
import mlfs.common.Json;
import mlfs.common.Options;
import mlfs.data.Dataset;
import mlfs.evaluation.Evaluation;
import mlfs.evaluation.Experiment;
import mlfs.evaluation.Experiments;
import mlfs.evaluation.decision.DecideOptions;
import mlfs.evaluation.decision.DecidedModel;
import mlfs.evaluation.review.DoubtfulRows;
import mlfs.evaluation.review.ReviewTable;
import mlfs.evaluation.review.SuspectLabels;
import mlfs.evaluation.update.ModelComparison;
import mlfs.evaluation.update.Retraining;
import mlfs.io.table.MemoryTable;
import mlfs.learning.Model;
import mlfs.options.StoredOptions;

/** What is done with a model after its training. Rows come from {@link ModelRows}, and tables go back as JSON. */
public final class Upkeep {
    record Compared(
            String verdict,
            List<ModelComparison.Difference> measures,
            List<ModelComparison.LabelChange> labels,
            ReviewTable changedRows) {}

    private Upkeep() {}

    /** Gives the changed {@link Model}. {@code validation} may be null. */
    public static Call decide(Model model, String decisions, Dataset validation, String options) {
        Options asked = Options.parse(Requests.lists(decisions), DecideOptions.ALL);
        return Call.start(options, (given, job) -> DecidedModel.apply(model, asked, validation, job)
                .model());
    }

    /** Gives the {@link Retraining.Result}, from the files if there are any, and else from the tables. */
    public static Call retrain(Model old, String[] files, MemoryTable[] tables, String options) {
        return Call.start(options, (given, job) -> {
            Retraining again = new Retraining(old, given, false);
            return again.train(
                    files.length > 0 ? again.read(Datasets.paths(files), job) : again.readTables(List.of(tables), job),
                    job);
        });
    }

    /** Gives the {@link ModelComparison.Side}. */
    public static Call side(ReadyModel ready, Dataset rows, String options) {
        return Call.start(options, (given, job) -> {
            Experiment.checkMeasurable(rows);
            return ModelComparison.Side.of(ready.model(), rows, job);
        });
    }

    /** Gives the JSON of what was {@link Compared}. {@code model} is the next side's. */
    public static Call compare(ModelComparison.Side old, ModelComparison.Side next, Model model, String options) {
        return Call.start(options, (given, job) -> {
            Options reading = StoredOptions.of(model).with(given);
            ModelComparison found = ModelComparison.of(old, next, reading, job);
            ReviewTable changed = found.changedRows(next.rows(), reading);
            return Json.of(new Compared(found.verdict(), found.measures(), found.labels(), changed));
        });
    }

    /** Gives the JSON of a {@link ReviewTable}. */
    public static Call toLabel(ReadyModel ready, Dataset rows, int count, String options) {
        return Call.start(options, (given, job) -> {
            DoubtfulRows doubtful = new DoubtfulRows(ready.model(), StoredOptions.of(ready.model()), count, job);
            doubtful.add(rows);
            return Json.of(doubtful.table(true));
        });
    }

    /** Gives the JSON of a {@link ReviewTable}, from a cross-validation. */
    public static Call mislabelled(Dataset data, String options) {
        return Call.start(options, (given, job) -> {
            SuspectLabels suspects = new SuspectLabels(data);
            Evaluation.run(Experiments.of(data, given, job), given, suspects, job);
            return Json.of(suspects.table(given));
        });
    }
}
