package mlfs.explorer.result;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import mlfs.common.Options;
import mlfs.evaluation.EvaluateOptions;
import mlfs.evaluation.ResultTables;
import mlfs.explorer.input.FileSource;
import mlfs.explorer.view.ResultActions;
import mlfs.options.LearnOptions;
import mlfs.options.PanelOptions;
import mlfs.options.Recipes;
import mlfs.options.SelectOptions;

/** A run in words and tables. */
final class RunText {
    private static final String NO_FILE = "No file is known to hold the data as the Preprocess tab had it.\n\""
            + ResultActions.COPY + "\" saves it first, and then gives the command.";

    private RunText() {}

    static String of(RunResult run) {
        OutputText text = runInformation(run)
                .measures(run.tested().evaluation())
                .notices(run.notices())
                .command(Objects.requireNonNullElse(run.command(), NO_FILE));
        if (run.curves() != null) {
            addCurves(run, text);
        }
        List<String> overlap = ResultTables.overlap(run.selection(), run.options());
        if (!overlap.isEmpty()) {
            text.heading("Overlap, on all rows").add(overlap.toArray(String[]::new));
        }
        if (run.selection().panel() != null) {
            text.heading("The panel, on all rows")
                    .add(run.selection().panel().lines().toArray(String[]::new));
        }
        if (Recipes.tunes(run.options())) {
            text.heading("What each label chose, on all rows")
                    .table(
                            ResultTables.CHOICES,
                            ResultTables.choices(run.selection().labels()));
        }
        return text.measuresByLabel(run.tested().evaluation(), run.labels()).toString();
    }

    private static OutputText runInformation(RunResult run) {
        Options options = run.options();
        String selection = options.has(LearnOptions.BUDGET)
                ? "a budget of " + options.get(LearnOptions.BUDGET) + " features a label"
                : run.selection().scope() + ", k = " + options.get(SelectOptions.K) + ", by "
                        + options.get(SelectOptions.SCORER);
        if (run.findsItsSize()) {
            selection = "as many features as each label needs";
        }
        if (options.has(SelectOptions.K) && Recipes.selectingByWeights(options) != null) {
            selection = "k = " + options.get(SelectOptions.K) + " at most, by the weights";
        }
        if (PanelOptions.isPanel(options)) {
            selection += ", within a panel";
        }
        String learning = run.method()
                + (run.method().isAdaptation()
                        ? ""
                        : " with " + String.join(" or ", options.texts(LearnOptions.LEARNER)))
                + (Recipes.tunes(options) ? ", tuned for " + options.get(LearnOptions.OPTIMIZE) : "");
        String test = options.has(EvaluateOptions.TEST)
                ? FileSource.names(
                        options.all(EvaluateOptions.TEST).stream().map(Path::of).toList())
                : run.experiment().foldsPerRepeat() + "-fold cross-validation";
        return new OutputText()
                .heading("Run information")
                .add("Data:       " + run.loaded().name())
                .add("            " + run.loaded().shape())
                .add("Selection:  " + selection)
                .add("Learning:   " + learning)
                .add("Test mode:  " + test);
    }

    private static void addCurves(RunResult run, OutputText text) {
        List<List<?>> rows = new ArrayList<>();
        for (String measure : run.tested().evaluation().measures().keySet()) {
            for (Curves.Point point : run.curves().points()) {
                rows.add(List.of(
                        measure,
                        point.k(),
                        point.local().get(measure).mean(),
                        point.global().get(measure).mean()));
            }
        }
        text.heading("Local against global")
                .add("Each figure is what the command gives with that -k and --scope.", "")
                .table(List.of("measure", "k", "local", "global"), rows);
    }
}
