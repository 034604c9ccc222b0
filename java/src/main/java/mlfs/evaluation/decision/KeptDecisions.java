package mlfs.evaluation.decision;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import mlfs.common.Job;
import mlfs.common.Option;
import mlfs.common.Options;
import mlfs.data.Hierarchy;
import mlfs.evaluation.EvaluateOptions;
import mlfs.learning.Model;
import mlfs.learning.Provenance;
import mlfs.learning.decision.Thresholds;
import mlfs.options.Recipes;
import mlfs.options.StoredOptions;

/** The thresholds and precisions that a user asked of a model. It remembers them for its next version. */
public final class KeptDecisions {
    private static final List<Option<LabelShare>> OPTIONS = List.of(DecideOptions.THRESHOLD, DecideOptions.PRECISION);

    /** The old thresholds, by the labels' names in the next version. */
    private final Map<String, Double> before = new HashMap<>();

    private final Options asked;

    /** {@code successors} are the labels' names in the next version. What was asked of any other label is dropped. */
    public KeptDecisions(Model old, Map<String, String> successors) {
        Options stored = stored(old);
        // Formats 1 and 2 did not remember them, but in a plain model nothing else moves a threshold.
        if (OPTIONS.stream().noneMatch(stored::has) && !Recipes.tunes(StoredOptions.all(old))) {
            stored = stored.withAll(DecideOptions.THRESHOLD, moved(old));
        }
        for (Option<LabelShare> option : OPTIONS) {
            stored = stored.withAll(
                    option,
                    stored.all(option).stream()
                            .filter(own -> own.label() == null || successors.containsKey(own.label()))
                            .map(own -> own.label() == null
                                    ? own
                                    : new LabelShare(successors.get(own.label()), own.share()))
                            .toList());
        }
        asked = stored;
        double[] thresholds = old.rule().thresholds().byLabel();
        for (int label = 0; label < thresholds.length; label++) {
            before.put(successors.get(old.schema().labels().name(label)), thresholds[label]);
        }
    }

    private static List<LabelShare> moved(Model model) {
        double[] thresholds = model.rule().thresholds().byLabel();
        return IntStream.range(0, thresholds.length)
                .filter(label -> thresholds[label] != 0.5)
                .mapToObj(label -> new LabelShare(model.schema().labels().name(label), Math.min(1, thresholds[label])))
                .toList();
    }

    private static Options stored(Model model) {
        Options options = Options.DEFAULTS;
        for (Option<LabelShare> option : OPTIONS) {
            options = options.withTexts(option, model.provenance().options().getOrDefault(option.name(), List.of()));
        }
        return options;
    }

    /** The model with these decisions remembered, over its earlier ones for the same labels. */
    static Model remembering(Model model, Options options) {
        Set<String> named = new HashSet<>();
        OPTIONS.forEach(option -> options.all(option).forEach(share -> named.add(share.label())));
        Options earlier = stored(model);
        Provenance provenance = model.provenance();
        for (Option<LabelShare> option : OPTIONS) {
            Stream<LabelShare> kept = earlier.all(option).stream()
                    .filter(share -> !named.contains(null) && !named.contains(share.label()));
            provenance = provenance.with(
                    option.name(),
                    Stream.concat(kept, options.all(option).stream())
                            .map(LabelShare::toString)
                            .toList());
        }
        return model.withProvenance(provenance);
    }

    /** As they would be typed. */
    public List<String> arguments() {
        return asked.arguments();
    }

    /** The next version, deciding in the same way. Without validation rows, a precision keeps its old threshold. */
    public Model applyTo(Model next, Job job) {
        Hierarchy labels = next.schema().labels();
        if (OPTIONS.stream().noneMatch(asked::has) || !(next.rule() instanceof Thresholds)) {
            return next;
        }
        double[] given = DecideOptions.byLabel(DecideOptions.THRESHOLD, asked, labels);
        double[] precisions = DecideOptions.byLabel(DecideOptions.PRECISION, asked, labels);
        double[] thresholds = next.rule().thresholds().byLabel().clone();
        for (int label = 0; label < thresholds.length; label++) {
            if (!Double.isNaN(given[label])) {
                thresholds[label] = given[label];
            } else if (!Double.isNaN(precisions[label])) {
                thresholds[label] = before.getOrDefault(labels.name(label), thresholds[label]);
            }
        }
        if (asked.has(DecideOptions.PRECISION)) {
            job.notice("The thresholds that held a precision for the old model are kept, and a new label has its tuned"
                    + " one. They need not hold it now: decide again, with " + DecideOptions.PRECISION + " and "
                    + EvaluateOptions.VALIDATION + ".");
        }
        return remembering(next.withRule(new Thresholds(thresholds)), asked);
    }
}
