package mlfs.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import mlfs.evaluation.ResultTables;
import mlfs.evaluation.SelectionReport;
import mlfs.io.model.ModelFile;
import mlfs.learning.Model;
import mlfs.options.StoredOptions;

/** Prints what a model holds. */
final class ModelDescription {
    /** The tables for people hold all labels up to this many, and otherwise only a screenful. */
    private static final int MOST_LABELS_SHOWN = 200;

    private static final int SCREENFUL = 20;
    private static final int FEATURES_SHOWN = 5;

    private ModelDescription() {}

    /** All of it, but for a table of very many labels. CSV holds the table of features alone. */
    static void print(Model model, Path file, Output output) {
        int count = model.schema().labels().size();
        List<SelectionReport.Label> labels =
                first(output.format() == Output.Format.TABLE ? shown(count) : count, model);
        Map<String, Object> facts = new LinkedHashMap<>();
        facts.put("data", model.provenance().data());
        facts.put("rows", model.provenance().rows());
        facts.put("labels", count);
        facts.put("used_features", model.usedFeatures().cardinality());
        facts.put(
                "total_features",
                IntStream.range(0, count)
                        .mapToLong(label ->
                                SelectionReport.label(model, label).features().size())
                        .sum());
        facts.put("options", String.join(" ", StoredOptions.all(model).arguments()));
        facts.put("identifier", ModelFile.identifier(file));
        facts.put("digest", model.provenance().digest());
        facts.put("version", model.provenance().library());
        if (output.format() == Output.Format.JSON) {
            facts.put("estimate", model.estimate());
            facts.put("selection", labels);
            output.json(facts);
            return;
        }
        facts.values().removeIf(Objects::isNull);
        facts.forEach((name, value) -> output.say(String.format(Locale.ROOT, "%-15s %s", name, value)));
        sayEstimate(model, output);
        output.say("");
        printFeatures(List.of("label", "rank", "feature", "score", "weight"), ResultTables.features(labels), output);
        if (output.format() == Output.Format.TABLE && model.isTuned()) {
            output.say("");
            output.rows(ResultTables.CHOICES, ResultTables.choices(labels));
        }
        sayIfCut(count, output);
    }

    /**
     * These columns of rows of {@link ResultTables#FEATURES}. People see a feature's term in its place, and programs
     * beside it.
     */
    static void printFeatures(List<String> columns, List<List<?>> rows, Output output) {
        List<String> header = new ArrayList<>(ResultTables.FEATURES);
        List<String> shown = new ArrayList<>(columns);
        int shape = header.indexOf("shape");
        if (output.format() == Output.Format.TABLE) {
            Collections.swap(header, header.indexOf("feature"), header.indexOf("term"));
            if (rows.stream().anyMatch(row -> row.get(shape) != null)) {
                shown.add("shape");
            }
        } else if (columns.contains("weight")) {
            shown.addAll(List.of("term", "shape"));
        }
        output.columns(shown, header, rows);
    }

    static void sayEstimate(Model model, Output output) {
        if (model.estimate() != null) {
            model.estimate().sentences(model.rule()).forEach(output::say);
        }
    }

    /** For people: what tuning chose for each label, and its best features. */
    static void printStrongest(Model model, Path file, Output output) {
        int count = model.schema().labels().size();
        List<SelectionReport.Label> labels = first(shown(count), model);
        if (model.isTuned()) {
            output.rows(ResultTables.CHOICES, ResultTables.choices(labels));
            output.say("");
        }
        output.rows(
                List.of("label", "best features"),
                labels.stream()
                        .filter(label -> !label.features().isEmpty())
                        .<List<?>>map(label -> List.of(withName(label.label(), model), best(label)))
                        .toList());
        output.say(
                shown(count) < count
                        ? "\nThese are the first " + SCREENFUL + " labels. The command info " + file
                                + " --format csv lists all."
                        : "\nThe command info " + file + " lists all features.");
    }

    /** How many of a model's labels a table for people holds. */
    static int shown(int labelCount) {
        return labelCount > MOST_LABELS_SHOWN ? SCREENFUL : labelCount;
    }

    static void sayIfCut(int labelCount, Output output) {
        if (shown(labelCount) < labelCount) {
            output.say(
                    "\nThese are " + SCREENFUL + " of " + labelCount + " labels. --format csv or json lists them all.");
        }
    }

    private static List<SelectionReport.Label> first(int count, Model model) {
        return IntStream.range(0, count)
                .mapToObj(label -> SelectionReport.label(model, label))
                .toList();
    }

    private static String withName(String tag, Model model) {
        String name = model.schema().labels().vocabulary().name(tag);
        return name.equals(tag) ? tag : tag + " (" + name + ")";
    }

    private static String best(SelectionReport.Label label) {
        return label.features().stream()
                .limit(FEATURES_SHOWN)
                .map(one -> one.shape() == null ? one.described().toString() : one.term())
                .collect(Collectors.joining(", "));
    }
}
