package mlfs.cli;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import mlfs.common.InputException;
import mlfs.common.Job;
import mlfs.common.Option;
import mlfs.common.Options;
import mlfs.data.Dataset;
import mlfs.evaluation.PanelReport;
import mlfs.evaluation.SelectionReport;
import mlfs.evaluation.update.Retraining;
import mlfs.io.DataFiles;
import mlfs.io.ReadOptions;
import mlfs.io.model.ModelFile;
import mlfs.learning.Disclosure;
import mlfs.learning.Model;
import mlfs.learning.Trainer;
import mlfs.options.LearnOptions;
import mlfs.options.PanelOptions;
import mlfs.options.Recipes;
import mlfs.options.SelectOptions;

/** {@code train}: fits all rows and saves the model. */
final class TrainCommand implements Command {
    private static final Option<String> MODEL =
            Option.text("model", "FILE", null, "Where to save the model, such as tagger.mlfs.");

    @Override
    public String name() {
        return "train";
    }

    @Override
    public String summary() {
        return "Fit a model to all rows, and save it.";
    }

    @Override
    public List<Option<?>> options() {
        return Command.join(
                List.of(MODEL, SavedModel.FROM, SavedModel.TRUST),
                SelectOptions.ALL,
                LearnOptions.ALL,
                ReadOptions.ALL);
    }

    @Override
    public List<Option<?>> usual() {
        return Command.join(
                List.of(MODEL, SavedModel.FROM),
                NAMING,
                List.of(ReadOptions.GROUPS, LearnOptions.BUDGET, PanelOptions.COLUMNS, LearnOptions.OPTIMIZE));
    }

    @Override
    public void run(List<Path> files, Options given, Job job, Output output) {
        Retraining again = given.has(SavedModel.FROM)
                ? new Retraining(
                        SavedModel.open(Path.of(given.get(SavedModel.FROM)), given), given, given.get(SavedModel.TRUST))
                : null;
        Options options = again == null ? given : again.options();
        Trainer trainer = Recipes.trainer(options);
        if (!options.has(MODEL)) {
            throw new InputException(
                    "train needs a place for the model. Add --model FILE, such as --model tagger.mlfs.");
        }
        SelectOptions.noticeIdleAggregation(options, job);
        Path file = Destination.checked(options.get(MODEL), ModelFile.KIND, files, options);
        Dataset data = again == null ? DataFiles.read(files, options, job) : again.read(files, job);
        Retraining.Result result =
                again == null ? new Retraining.Result(trainer.train(data, job), List.of()) : again.train(data, job);
        Model model = result.model();
        ModelFile.save(model, file);
        Disclosure.notice(model, job);

        Map<String, Object> summary = new LinkedHashMap<>();
        summary.put("model", file.toString());
        summary.put("rows", data.rowCount());
        summary.put("labels", data.labelCount());
        summary.put("features", data.featureCount());
        summary.put("used_features", model.usedFeatures().cardinality());
        PanelReport panel = PanelReport.of(model, options);
        if (model.estimate() != null && output.format() != Output.Format.TABLE) {
            model.estimate().warn(job);
        }
        if (output.format() == Output.Format.JSON) {
            summary.put("identifier", ModelFile.identifier(file));
            summary.put("estimate", model.estimate());
            summary.put("single_row_terms", model.provenance().singleRowTerms());
            if (again != null) {
                summary.put("changes", result.changes());
            }
            if (panel != null) {
                summary.put("panel", panel);
            }
            summary.put("selection", SelectionReport.labels(model));
            output.json(summary);
        } else if (output.format() == Output.Format.CSV) {
            result.changes().forEach(job::notice);
            output.rows(List.copyOf(summary.keySet()), List.of(List.copyOf(summary.values())));
        } else {
            ModelDescription.printStrongest(model, file, output);
            if (panel != null) {
                output.say("");
                panel.lines().forEach(output::say);
            }
            output.say("Saved " + file + ": " + data.labelCount() + " labels, from " + data.rowCount()
                    + " rows. It reads " + summary.get("used_features") + " of "
                    + Math.max(data.featureCount(), model.schema().features().size()) + " features.");
            if (again != null) {
                output.say("Against " + options.get(SavedModel.FROM) + ":");
                result.changes().forEach(change -> output.say("  " + change));
            }
            ModelDescription.sayEstimate(model, output);
        }
    }
}
