package mlfs.cli;

import java.nio.file.Path;
import java.util.List;
import mlfs.common.Job;
import mlfs.common.Option;
import mlfs.common.Options;
import mlfs.evaluation.FeatureLists;
import mlfs.evaluation.page.SelectionPage;
import mlfs.io.DataFiles;
import mlfs.io.ReadOptions;
import mlfs.options.LearnOptions;
import mlfs.options.Recipes;
import mlfs.options.SelectOptions;

/** {@code select}: the features with evidence for each label, or a ranking. */
final class SelectCommand implements Command {
    private static final Option<Boolean> WEIGHTS = Option.flag(
            "weights", "Fit the model too, and give each feature's signed weight. --auto and --budget always do.");
    private static final Option<String> REPORT = Option.text(
            "report",
            "FILE",
            null,
            "Write an HTML page with a heat map of labels by features, and the bent ones' shapes.");

    @Override
    public String name() {
        return "select";
    }

    @Override
    public String summary() {
        return "List the features that matter to each label, or with -k rank them.";
    }

    @Override
    public List<Option<?>> options() {
        return Command.join(SelectOptions.ALL, List.of(WEIGHTS, REPORT), LearnOptions.ALL, ReadOptions.ALL);
    }

    @Override
    public List<Option<?>> usual() {
        return Command.join(NAMING, List.of(SelectOptions.K, SelectOptions.SCOPE, SelectOptions.SCORER, REPORT));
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
        Path page = options.has(REPORT)
                ? Destination.checked(options.get(REPORT), SelectionPage.KIND, files, options)
                : null;
        FeatureLists lists = FeatureLists.of(DataFiles.read(files, options, job), given, options.get(WEIGHTS), job);
        if (page != null) {
            SelectionPage.save(lists, page);
        }
        switch (output.format()) {
            case JSON -> output.json(lists.report());
            case CSV -> {
                FeatureLists.Table table = lists.table();
                output.rows(table.header(), table.rows());
            }
            default -> lists.text().forEach(output::say);
        }
    }
}
