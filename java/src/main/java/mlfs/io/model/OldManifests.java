package mlfs.io.model;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import mlfs.data.text.TextOptions;
import mlfs.learning.decision.PlattScaling;
import mlfs.learning.decision.Thresholds;

/**
 * Turns the manifest of format 1 or 2 into that of format 3, so that the model gives the labels that it always gave.
 */
final class OldManifests {
    /** Those formats wrote these out, whether the user had given them or not. */
    private static final Set<String> DEFAULTS = Set.of(
            "ngrams=1",
            "min-word-count=1",
            "min-label-count=0",
            "dag=keep",
            "k=10%",
            "scope=local",
            "scorer=infogain",
            "aggregation=mean",
            "negatives=siblings",
            "decide=threshold",
            "optimize=micro_f1",
            "seed=1",
            "merge-rows=false",
            "add-ancestors=false",
            "no-header=false",
            "binarize=false",
            "balanced=false",
            "auto=false");

    private OldManifests() {}

    static Manifest migrate(ObjectNode manifest) throws IOException {
        ObjectNode options = (ObjectNode) Checks.present(manifest.get("options"), "'options'");
        ObjectNode scores = (ObjectNode) Checks.present(manifest.remove("predictor"), "'predictor'");
        manifest.putObject("features")
                .<ObjectNode>set("input", manifest.remove("input"))
                .set("weighting", scores.remove("weighting"));
        manifest.set(
                "rule", rule(manifest, scores, options.path("decide").path(0).asText("threshold")));
        manifest.set("scores", scores);
        scores.set("global", manifest.get("global"));
        scores.set("competition", scores.remove("rivalry"));
        scores.set("passed_from", scores.has("chain") ? manifest.get("rule").get("thresholds") : null);
        boolean misleading = options.path("balanced").path(0).asBoolean()
                || options.path("learner").path(0).asText().equals("linear-svm");
        scores.put("probabilities", !misleading || scores.findValue("scaling") != null);
        keepGiven(options);
        return Archive.JSON.treeToValue(manifest, Manifest.class);
    }

    /** A threshold stood with its node, on the scale of the model's own probability. */
    private static ObjectNode rule(ObjectNode manifest, ObjectNode scores, String decide) {
        ObjectNode rule =
                manifest.objectNode().put("kind", RuleCodec.THRESHOLDS).put("ranks_by_confidence", true);
        ArrayNode thresholds = rule.putArray("thresholds");
        for (int label = 0; label < manifest.path("hierarchy").size(); label++) {
            JsonNode node = scores.path("nodes").path(label);
            JsonNode line = node.path("scaling");
            double own = node.isMissingNode() ? 0.5 : node.path("threshold").asDouble(Double.NaN);
            thresholds.add(
                    line.isMissingNode() || own == Thresholds.NEVER
                            ? own
                            : new PlattScaling(
                                            line.path(0).asDouble(),
                                            line.path(1).asDouble())
                                    .apply(own));
        }
        if (manifest.remove("counter") instanceof ObjectNode counter) {
            rule.put("kind", RuleCodec.META_LABELER).set("counter", counter.set("global", manifest.get("global")));
        } else if (decide.startsWith("top:")) {
            rule.put("kind", RuleCodec.TOP).put("count", Integer.parseInt(decide.substring("top:".length())));
        }
        return rule;
    }

    /** The learner of a plain model stays, since without it the options would ask for a tuned one. */
    private static void keepGiven(ObjectNode options) {
        options.properties()
                .removeIf(option -> DEFAULTS.contains(
                        option.getKey() + "=" + option.getValue().path(0).asText()));
        boolean tuned = options.has("auto") || options.has("budget");
        if (tuned && options.path("learner").toString().equals("[\"logistic\"]")) {
            options.remove("learner");
        }
        forgetWords(options);
    }

    /** The ignored columns stay, and of forbidden words only that there were some. */
    private static void forgetWords(ObjectNode options) {
        List<String> texts = options.path("text")
                .valueStream()
                .map(text -> text.asText().toLowerCase(Locale.ROOT) + ":")
                .toList();
        if (texts.isEmpty() || !options.has("ignore")) {
            return;
        }
        List<String> names = options.remove("ignore")
                .valueStream()
                .flatMap(typed -> TextOptions.namesIn(typed.asText()).stream())
                .toList();
        for (String name : names) {
            if (texts.stream().anyMatch(name.toLowerCase(Locale.ROOT)::startsWith)) {
                options.putArray("forbade-words").add("true");
            } else {
                options.withArrayProperty("ignore").add(name);
            }
        }
    }
}
