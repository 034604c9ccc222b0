package mlfs.cli;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import mlfs.common.Job;
import mlfs.common.Version;
import mlfs.data.Hierarchy;
import mlfs.evaluation.EvaluateOptions;
import mlfs.evaluation.Evaluation;
import mlfs.evaluation.FoldResult;
import mlfs.evaluation.ResultTables;
import mlfs.evaluation.Summary;
import mlfs.options.PanelOptions;

/** Prints an evaluation in each format. */
final class EvaluationOutput {
    private EvaluationOutput() {}

    static void print(Evaluation evaluation, Hierarchy labels, boolean perLabel, Job job, Output output) {
        if (output.format() == Output.Format.JSON) {
            output.json(json(evaluation, labels, perLabel));
            return;
        }
        // CSV holds one table, so there the labels' table replaces the measures.
        boolean csv = output.format() == Output.Format.CSV;
        if (!(csv && perLabel)) {
            printMeasures(evaluation, output);
        }
        if (perLabel) {
            output.say("");
            output.rows(ResultTables.PER_LABEL, ResultTables.perLabel(evaluation, labels));
        }
        if (csv) {
            job.notice(evaluation.options().get(EvaluateOptions.EMPTY_LABELS).rule());
        }
        output.say("");
        ResultTables.remarks(evaluation).forEach(output::say);
    }

    private static void printMeasures(Evaluation evaluation, Output output) {
        Map<String, Summary> validation = evaluation.validation();
        List<List<?>> rows = ResultTables.measures(evaluation);
        if (validation.isEmpty()) {
            output.rows(ResultTables.MEASURES, rows);
        } else {
            output.rows(
                    with(ResultTables.MEASURES, "validation"),
                    rows.stream()
                            .<List<?>>map(
                                    row -> with(row, validation.get(row.get(0)).mean()))
                            .toList());
        }
    }

    private static <T> List<T> with(List<? extends T> cells, T last) {
        return Stream.concat(cells.stream(), Stream.of(last)).toList();
    }

    private static Map<String, Object> json(Evaluation evaluation, Hierarchy labels, boolean perLabel) {
        Map<String, Object> json = new LinkedHashMap<>();
        json.put("measures", evaluation.measures());
        if (!evaluation.validation().isEmpty()) {
            json.put("validation", evaluation.validation());
        }
        json.put("seconds", evaluation.seconds());
        json.put("folds", evaluation.folds().size());
        json.put("k", evaluation.folds().get(0).k());
        json.put("mean_features", evaluation.mean(FoldResult::meanFeatures));
        json.put("distinct_features", evaluation.mean(FoldResult::distinctFeatures));
        if (evaluation.options().has(PanelOptions.COSTS)) {
            json.put("cost", evaluation.mean(FoldResult::cost));
        }
        json.put("total_features", evaluation.mean(FoldResult::totalFeatures));
        json.put("stability", evaluation.stability());
        json.put(
                "empty_labels",
                evaluation.options().get(EvaluateOptions.EMPTY_LABELS).toString());
        json.put(
                "per_fold",
                evaluation.folds().stream().map(FoldResult::measures).toList());
        if (perLabel) {
            json.put("per_label", Output.objects(ResultTables.PER_LABEL, ResultTables.perLabel(evaluation, labels)));
        }
        json.put("versions", new TreeMap<>(Map.of("mlfs-weka", Version.library(), "weka", Version.weka())));
        return json;
    }
}
