package mlfs.evaluation.update;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import mlfs.common.Spelling;
import mlfs.data.Feature;
import mlfs.learning.Model;
import mlfs.learning.Provenance;
import mlfs.options.StoredOptions;

/** Says how a model differs from its last version. */
final class Changes {
    private Changes() {}

    static List<String> between(Model old, Model next) {
        List<String> said = new ArrayList<>();
        Provenance before = old.provenance();
        said.add(
                next.provenance().digest().equals(before.digest())
                        ? "The rows are the same."
                        : "Rows: " + before.rows() + " before, "
                                + next.provenance().rows() + " now.");
        List<String> oldLabels = old.schema().labels().names();
        List<String> labels = next.schema().labels().names();
        list("New labels: ", without(labels, oldLabels), said);
        list("Labels that are gone: ", without(oldLabels, labels), said);
        list("New columns: ", without(columns(next), columns(old)), said);
        list("Columns that are no longer read: ", without(columns(old), columns(next)), said);
        Map<String, List<String>> oldOptions = StoredOptions.all(old).texts();
        Map<String, List<String>> options = StoredOptions.all(next).texts();
        list(
                "Options: ",
                Stream.concat(oldOptions.keySet().stream(), options.keySet().stream())
                        .distinct()
                        .filter(name -> !Objects.equals(oldOptions.get(name), options.get(name)))
                        .map(name -> name + " from " + shown(oldOptions.get(name)) + " to " + shown(options.get(name)))
                        .toList(),
                said);
        List<String> features = features(next).map(Feature::name).toList();
        List<String> oldFeatures = features(old).map(Feature::name).toList();
        said.add("Features: " + oldFeatures.size() + " before, " + features.size() + " now, of which "
                + without(features, oldFeatures).size() + " are new.");
        if (next.estimate() != null
                && old.estimate() != null
                && old.estimate().measure().equals(next.estimate().measure())) {
            said.add(String.format(
                    Locale.ROOT,
                    "Estimated %s: %.3f before, %.3f now, each on its own rows.",
                    next.estimate().measure(),
                    old.estimate().value(),
                    next.estimate().value()));
        }
        return said;
    }

    private static Stream<Feature> features(Model model) {
        return model.usedFeatures().stream().mapToObj(model.schema().features()::get);
    }

    private static List<String> columns(Model model) {
        return features(model).map(feature -> feature.input().name()).distinct().toList();
    }

    private static String shown(List<String> texts) {
        return texts == null ? "the default" : String.join(" ", texts);
    }

    private static List<String> without(List<String> names, List<String> others) {
        Set<String> excluded = new HashSet<>(others);
        return names.stream().filter(name -> !excluded.contains(name)).toList();
    }

    private static void list(String start, List<String> names, List<String> said) {
        if (!names.isEmpty()) {
            said.add(start + Spelling.some(names) + ".");
        }
    }
}
