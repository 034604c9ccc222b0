package mlfs.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import mlfs.common.Job;
import mlfs.common.Option;
import mlfs.common.Options;
import mlfs.evaluation.ResultTables;
import mlfs.evaluation.SelectionReport;
import mlfs.io.DataFiles;
import mlfs.io.ReadOptions;
import mlfs.options.LearnOptions;
import mlfs.options.Recipes;
import mlfs.options.SelectOptions;
import mlfs.selection.Scope;

/** {@code select}: ranked, named features for each label, or the global set. */
final class SelectCommand implements Command {
    private static final Option<Boolean> WEIGHTS = Option.flag(
            "weights", "Fit the model too, and give each feature's signed weight. --auto and --budget always do.");

    @Override
    public String name() {
        return "select";
    }

    @Override
    public String summary() {
        return "Rank the features for each label, or for all labels together.";
    }

    @Override
    public List<Option<?>> options() {
        return Command.join(SelectOptions.ALL, List.of(WEIGHTS), LearnOptions.ALL, ReadOptions.ALL);
    }

    @Override
    public List<Option<?>> usual() {
        return Command.join(NAMING, List.of(SelectOptions.K, SelectOptions.SCOPE, SelectOptions.SCORER));
    }

    @Override
    public void run(List<Path> files, Options given, Job job, Output output) {
        Options options = Recipes.plainUnlessAsked(given);
        Recipes.of(options);
        boolean trains = options.get(WEIGHTS) || Recipes.tunes(options);
        if (!trains && LearnOptions.ALL.stream().anyMatch(options::changes)) {
            job.notice("Without --auto, --budget or --weights, select trains nothing, so the options for learning have"
                    + " no effect.");
        }
        SelectionReport report = SelectionReport.of(DataFiles.read(files, options, job), options, trains, job);
        if (output.format() == Output.Format.JSON) {
            output.json(report);
            return;
        }
        boolean csv = output.format() == Output.Format.CSV;
        boolean oneSet = report.scope().equals(Scope.GLOBAL.toString()) && !options.get(WEIGHTS);
        List<String> shown = new ArrayList<>(ResultTables.FEATURES);
        if (oneSet || !trains) {
            shown.remove("weight");
        }
        shown.removeAll(List.of("term", "shape"));
        if (oneSet || trains || csv) {
            shown.remove("direction");
        }
        ModelDescription.printFeatures(
                shown,
                oneSet
                        ? ResultTables.features(csv ? null : "(all)", report.global())
                        : ResultTables.features(report.labels()),
                output);
        if (!csv && Recipes.tunes(options)) {
            output.say("");
            output.rows(ResultTables.CHOICES, ResultTables.choices(report.labels()));
        }
        output.say(
                options.has(LearnOptions.BUDGET)
                        ? "\nAt most " + report.k() + " of " + report.features() + " features a label, on average."
                        : "\nk = " + report.k() + " of " + report.features() + " features, by "
                                + options.get(SelectOptions.SCORER) + ".");
        ResultTables.overlap(report, options).forEach(output::say);
    }
}
