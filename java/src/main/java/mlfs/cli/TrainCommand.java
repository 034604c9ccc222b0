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
import mlfs.evaluation.SelectionReport;
import mlfs.io.DataFiles;
import mlfs.io.ReadOptions;
import mlfs.io.model.ModelFile;
import mlfs.learning.Disclosure;
import mlfs.learning.Model;
import mlfs.learning.Trainer;
import mlfs.options.LearnOptions;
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
        return Command.join(List.of(MODEL), SelectOptions.ALL, LearnOptions.ALL, ReadOptions.ALL);
    }

    @Override
    public List<Option<?>> usual() {
        return Command.join(
                List.of(MODEL), NAMING, List.of(ReadOptions.GROUPS, LearnOptions.BUDGET, LearnOptions.OPTIMIZE));
    }

    @Override
    public void run(List<Path> files, Options options, Job job, Output output) {
        Trainer trainer = Recipes.trainer(options);
        if (!options.has(MODEL)) {
            throw new InputException(
                    "train needs a place for the model. Add --model FILE, such as --model tagger.mlfs.");
        }
        SelectOptions.noticeIdleAggregation(options, job);
        Path file = Destination.checked(options.get(MODEL), ModelFile.KIND, files, options);
        Dataset data = DataFiles.read(files, options, job);
        Model model = trainer.train(data, job);
        ModelFile.save(model, file);
        Disclosure.notice(model, job);

        Map<String, Object> summary = new LinkedHashMap<>();
        summary.put("model", file.toString());
        summary.put("rows", data.rowCount());
        summary.put("labels", data.labelCount());
        summary.put("features", data.featureCount());
        summary.put("used_features", model.usedFeatures().cardinality());
        if (model.estimate() != null && output.format() != Output.Format.TABLE) {
            model.estimate().warn(job);
        }
        if (output.format() == Output.Format.JSON) {
            summary.put("identifier", ModelFile.identifier(file));
            summary.put("estimate", model.estimate());
            summary.put("single_row_terms", model.provenance().singleRowTerms());
            summary.put("selection", SelectionReport.labels(model));
            output.json(summary);
        } else if (output.format() == Output.Format.CSV) {
            output.rows(List.copyOf(summary.keySet()), List.of(List.copyOf(summary.values())));
        } else {
            ModelDescription.printStrongest(model, file, output);
            output.say("Saved " + file + ": " + data.labelCount() + " labels, from " + data.rowCount()
                    + " rows. It reads " + summary.get("used_features") + " of "
                    + Math.max(data.featureCount(), model.schema().features().size()) + " features.");
            ModelDescription.sayEstimate(model, output);
        }
    }
}
