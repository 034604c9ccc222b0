package mlfs.bridge;

import java.util.Map;
import mlfs.common.Json;
import mlfs.data.Dataset;
import mlfs.evaluation.FeatureLists;
import mlfs.evaluation.SelectionReport;
import mlfs.evaluation.page.HeatMap;
import mlfs.evaluation.page.SelectionPage;
import mlfs.options.Recipes;
import mlfs.options.SelectOptions;
import mlfs.selection.Selection;
import mlfs.selection.Selector;

/** Scores and selections. */
public final class Selections {
    private Selections() {}

    /** Gives a {@code double[labels][features]}. */
    public static Call scores(Dataset data, String options) {
        return Call.start(options, (given, job) -> SelectOptions.scoreAll(data, given, job));
    }

    /** Gives the {@link Selection}. */
    public static Call select(Dataset data, String options) {
        return Call.start(options, (given, job) -> {
            job.begin("Selecting", 0);
            Selection selection = SelectOptions.select(new Selector(data), given, job);
            Selection.noticeConstant(selection.constantLabels(), "in the data", job);
            return selection;
        });
    }

    /** Gives the JSON of a {@link SelectionReport}. For {@code weights} it fits a model on the rows. */
    public static Call report(Dataset data, boolean weights, String options) {
        return Call.start(
                options,
                (given, job) -> Json.of(SelectionReport.of(data, Recipes.plainUnlessAsked(given), weights, job)));
    }

    /** Gives the JSON of what the command {@code select} finds, in every form that it can show. */
    public static Call lists(Dataset data, boolean weights, String options) {
        return Call.start(options, (given, job) -> {
            FeatureLists lists = FeatureLists.of(data, given, weights, job);
            return Json.of(Map.of(
                    "labels", lists.used(),
                    "table", lists.table(),
                    "text", lists.text(),
                    "heat_map", HeatMap.of(lists),
                    "page", SelectionPage.of(lists),
                    "mark", SelectionPage.MARK));
        });
    }
}
