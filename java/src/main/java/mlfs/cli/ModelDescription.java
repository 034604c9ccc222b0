package mlfs.cli;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import mlfs.evaluation.ResultTables;
import mlfs.evaluation.SelectionReport;
import mlfs.learning.LearnOptions;
import mlfs.learning.Model;

/** Prints what a model holds. */
final class ModelDescription {
    private static final int LABELS_SHOWN = 100;
    private static final int FEATURES_SHOWN = 5;

    private ModelDescription() {}

    /** All of it: CSV holds the table of features alone. */
    static void print(Model model, Output output) {
        List<SelectionReport.Label> labels = SelectionReport.labels(model);
        Map<String, Object> facts = new LinkedHashMap<>();
        facts.put("data", model.provenance().data());
        facts.put("rows", model.provenance().rows());
        facts.put("labels", labels.size());
        facts.put("used_features", model.usedFeatures().cardinality());
        facts.put(
                "total_features",
                labels.stream().mapToLong(label -> label.features().size()).sum());
        facts.put("options", String.join(" ", model.options().arguments()));
        facts.put("version", model.provenance().library());
        if (output.format() == Output.Format.JSON) {
            facts.put("selection", labels);
            output.json(facts);
            return;
        }
        facts.forEach((name, value) -> output.say(String.format(Locale.ROOT, "%-15s %s", name, value)));
        output.say("");
        output.columns(
                List.of("label", "rank", "feature", "score", "weight"),
                ResultTables.FEATURES,
                ResultTables.features(labels));
        if (output.format() == Output.Format.TABLE && LearnOptions.selfTuning(model.options())) {
            output.say("");
            output.rows(ResultTables.CHOICES, ResultTables.choices(labels));
        }
    }

    /** A screenful for people: what tuning chose for each of the first labels, and their best features. */
    static void printStrongest(Model model, Path file, Output output) {
        int count = model.schema().labels().size();
        List<SelectionReport.Label> labels = IntStream.range(0, Math.min(count, LABELS_SHOWN))
                .mapToObj(label -> SelectionReport.label(model, label))
                .toList();
        if (LearnOptions.selfTuning(model.options())) {
            output.rows(ResultTables.CHOICES, ResultTables.choices(labels));
            output.say("");
        }
        output.rows(
                List.of("label", "best features"),
                labels.stream()
                        .filter(label -> !label.features().isEmpty())
                        .<List<?>>map(label -> List.of(label.label(), best(label)))
                        .toList());
        output.say((count > LABELS_SHOWN ? "\nThese are the first " + LABELS_SHOWN + " labels. " : "\n")
                + "The command info " + file + " lists all features.");
    }

    private static String best(SelectionReport.Label label) {
        return label.features().stream()
                .limit(FEATURES_SHOWN)
                .map(one -> Double.isNaN(one.weight())
                        ? one.feature()
                        : String.format(Locale.ROOT, "%s %+.3g", one.feature(), one.weight()))
                .collect(Collectors.joining(", "));
    }
}
