package mlfs.io.labels;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import mlfs.common.InputException;
import mlfs.data.Cells;
import mlfs.data.Labels;
import mlfs.io.ReadOptions;
import mlfs.io.source.Wording;

/** Finds the tags in a parsed cell: a list of names or of objects, an object around a list, or one of flags. */
record TagTree(String pathSeparator, Double threshold, Runnable onUnusedScore) {
    /** The fields that plainly hold a tag or a list of them, the plainest first. */
    private static final List<String> NAMING =
            List.of("name", "label", "tag", "display_name", "labels", "tags", "choices");
    /** The fields beside a name that say whether the row has that tag, or how surely. */
    private static final List<String> FLAGGING = List.of("selected", "checked", "present", "value");

    private static final List<String> SCORING = List.of("score", "confidence", "probability", "prob", "relevance");

    List<String> tags(JsonNode tree) {
        List<String> tags = new ArrayList<>();
        if (tree.isArray()) {
            tree.forEach(item -> add(item, tags));
        } else if (isFlags(tree)) {
            tree.forEachEntry((name, value) -> {
                if (isOn(name, score(value))) {
                    tags.add(name);
                }
            });
        } else {
            add(tree, tags);
        }
        return tags;
    }

    private void add(JsonNode item, List<String> tags) {
        if (item.isObject() && !item.isEmpty()) {
            JsonNode named = namingField(item);
            if (!item.propertyStream().allMatch(field -> admits(field.getKey(), field.getValue()))) {
                return;
            }
            if (named.isArray()) {
                named.forEach(inner -> add(inner, tags));
            } else {
                add(named, tags);
            }
        } else if (isScoredPair(item)) {
            if (admits("score", item.get(1))) {
                add(item.get(0), tags);
            }
        } else if (item.isArray()) {
            if (pathSeparator == null || item.valueStream().anyMatch(JsonNode::isContainerNode)) {
                throw new InputException("the list holds another list. If that is a path in a hierarchy, add "
                                + ReadOptions.PATH_SEPARATOR + " /; otherwise save one flat list of tags.")
                        .about(ReadOptions.PATH_SEPARATOR);
            }
            tags.add(item.valueStream().map(JsonNode::asText).collect(Collectors.joining(pathSeparator)));
        } else if (!item.isNull()) {
            tags.add(item.asText());
        }
    }

    /** A lone yes or no in quotes may be a tag, as in <code>{"name": "no"}</code>. */
    static boolean isFlags(JsonNode object) {
        boolean named = object.size() == 1 || NAMING.stream().anyMatch(object::has);
        return object.valueStream().noneMatch(value -> Double.isNaN(score(value)) || named && value.isTextual());
    }

    static boolean isOff(JsonNode flag) {
        return !flag.isNull() && score(flag) == 0;
    }

    private boolean isScoredPair(JsonNode item) {
        return pathSeparator == null
                && item.isArray()
                && item.size() == 2
                && item.get(0).isTextual()
                && !item.get(1).isTextual()
                && !Double.isNaN(score(item.get(1)));
    }

    /** False for a field that takes back the tag which it stands beside. */
    private boolean admits(String key, JsonNode value) {
        String field = key.toLowerCase(Locale.ROOT);
        boolean scores = SCORING.contains(field);
        if (value.isBoolean()) {
            return value.asBoolean() || !scores && !FLAGGING.contains(field);
        }
        double score = scores ? Cells.number(value.asText()) : Double.NaN;
        if (threshold == null && !Double.isNaN(score)) {
            onUnusedScore.run();
        }
        return threshold == null || Double.isNaN(score) || score >= threshold;
    }

    private static JsonNode namingField(JsonNode object) {
        List<String> keys = object.propertyStream().map(Map.Entry::getKey).toList();
        List<String> candidates = keys.stream()
                .filter(key -> object.get(key).isTextual() || object.get(key).isContainerNode())
                .toList();
        List<String> choice = candidates.isEmpty() ? keys : candidates;
        return NAMING.stream()
                .flatMap(naming -> choice.stream().filter(naming::equalsIgnoreCase))
                .findFirst()
                .or(() -> choice.stream().filter(key -> choice.size() == 1).findFirst())
                .map(object::get)
                .orElseThrow(() -> new InputException("an object has the fields " + Wording.names(choice)
                        + ", and none is plainly the tag. Call that field \"name\", or"
                        + " save a list of the tags alone."));
    }

    private static double score(JsonNode value) {
        if (value.isNull()) {
            return 0;
        }
        double truth = Labels.truth(value.asText());
        return truth >= 0 ? truth : value.isTextual() ? Double.NaN : Cells.number(value.asText());
    }

    private boolean isOn(String name, double score) {
        if (threshold == null && score != 0 && score != 1) {
            throw new InputException("the tag " + Wording.quoted(name) + " has the score " + Cells.text(score)
                            + ". Say from which score a row has a tag, as in " + ReadOptions.LABEL_THRESHOLD + " 0.5")
                    .about(ReadOptions.LABEL_THRESHOLD);
        }
        return score >= (threshold == null ? 1 : threshold);
    }
}
