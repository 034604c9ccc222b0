package mlfs.evaluation;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import mlfs.common.Options;
import mlfs.common.TextTable;
import mlfs.data.Hierarchy;
import mlfs.evaluation.measure.EmptyLabels;
import mlfs.evaluation.measure.LabelCounts;
import mlfs.options.PanelOptions;
import mlfs.options.SelectOptions;

/** The tables and sentences in which every front end shows a result. */
public final class ResultTables {
    public static final List<String> MEASURES = List.of("measure", "mean", "std");
    public static final List<String> PER_LABEL =
            List.of("label", "precision", "recall", "f1", "tp", "fp", "fn", "tn", "auc");
    public static final List<String> CHOICES = List.of("label", "k", "learner", "cost", "threshold");
    public static final List<String> FEATURES =
            List.of("label", "rank", "feature", "score", "weight", "direction", "term", "shape", "filler");

    private ResultTables() {}

    /** A row for each of a label's features. */
    public static List<List<?>> features(String label, List<SelectionReport.Scored> features) {
        List<List<?>> rows = new ArrayList<>();
        for (SelectionReport.Scored one : features) {
            rows.add(Arrays.asList(
                    label,
                    rows.size() + 1,
                    one.feature(),
                    one.score(),
                    one.weight(),
                    one.direction(),
                    one.term(),
                    one.shape(),
                    one.filler()));
        }
        return rows;
    }

    public static List<List<?>> features(List<SelectionReport.Label> labels) {
        return labels.stream()
                .flatMap(label -> features(label.label(), label.features()).stream())
                .toList();
    }

    public static List<List<?>> measures(Evaluation evaluation) {
        List<List<?>> rows = new ArrayList<>();
        evaluation.measures().forEach((name, summary) -> rows.add(List.of(name, summary.mean(), summary.std())));
        return rows;
    }

    public static List<List<?>> perLabel(Evaluation evaluation, Hierarchy labels) {
        LabelCounts counts = evaluation.counts();
        EmptyLabels rule = evaluation.options().get(EvaluateOptions.EMPTY_LABELS);
        List<List<?>> rows = new ArrayList<>();
        for (int label = 0; label < labels.size(); label++) {
            rows.add(List.of(
                    labels.name(label),
                    counts.precision(label, rule),
                    counts.recall(label, rule),
                    counts.f1(label, rule),
                    counts.tp()[label],
                    counts.fp()[label],
                    counts.fn()[label],
                    counts.tn()[label],
                    evaluation.auc(label)));
        }
        evaluation
                .folds()
                .get(0)
                .unknownTags()
                .forEach((tag, missed) -> rows.add(List.of(tag, 0.0, 0.0, 0.0, 0L, 0L, missed, 0L, Double.NaN)));
        return rows;
    }

    /** What tuning chose for each label. */
    public static List<List<?>> choices(List<SelectionReport.Label> labels) {
        List<List<?>> rows = new ArrayList<>();
        for (SelectionReport.Label label : labels) {
            SelectionReport.Choice choice = label.choice();
            if (choice != null) {
                rows.add(List.of(
                        label.label(), label.features().size(), choice.learner(), choice.cost(), choice.threshold()));
            }
        }
        return rows;
    }

    /** D1 and D2, a sentence each, where they are defined. */
    public static List<String> overlap(SelectionReport report, Options options) {
        if (Double.isNaN(report.d1())) {
            return List.of();
        }
        return List.of(
                "D1 = " + TextTable.rounded(report.d1()) + ": the mean overlap of a label's set with the global set ("
                        + options.get(SelectOptions.AGGREGATION) + ").",
                "D2 = " + TextTable.rounded(report.d2()) + ": k over the number of features that some label keeps.");
    }

    /** How the measures came about, a sentence a line. */
    public static List<String> remarks(Evaluation evaluation) {
        FoldResult.Seconds seconds = evaluation.seconds();
        List<String> remarks = new ArrayList<>();
        remarks.add(
                evaluation.folds().size() == 1
                        ? "Measured on " + evaluation.folds().get(0).testRows() + " test rows."
                        : "Mean and sample standard deviation over "
                                + evaluation.folds().size() + " folds.");
        remarks.add(String.format(
                Locale.ROOT,
                "A label keeps %.0f of %.0f features; all labels together use %.0f.",
                evaluation.mean(FoldResult::meanFeatures),
                evaluation.mean(FoldResult::features),
                evaluation.mean(FoldResult::distinctFeatures)));
        if (evaluation.options().has(PanelOptions.COSTS)) {
            remarks.add(String.format(Locale.ROOT, "Their columns cost %.2f.", evaluation.mean(FoldResult::cost)));
        }
        double stability = evaluation.stability();
        if (!Double.isNaN(stability)) {
            remarks.add("Stability = " + TextTable.rounded(stability)
                    + ": 1 if every fold keeps the same features, and 0 if they agree only by chance.");
        }
        if (!Double.isNaN(seconds.training())) {
            remarks.add(String.format(
                    Locale.ROOT,
                    "A fit takes %.2f s: selection %.2f s, training %.2f s.",
                    seconds.selection() + seconds.training(),
                    seconds.selection(),
                    seconds.training()));
        }
        remarks.add(evaluation.options().get(EvaluateOptions.EMPTY_LABELS).rule());
        return remarks;
    }
}
