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

    private final Model old;
    private final Options asked;

    public KeptDecisions(Model old) {
        this.old = old;
        Options stored = stored(old);
        boolean untold = OPTIONS.stream().noneMatch(stored::has) && !Recipes.tunes(StoredOptions.all(old));
        // Formats 1 and 2 did not remember them, but in a plain model nothing else moves a threshold.
        asked = untold ? stored.withAll(DecideOptions.THRESHOLD, moved(old)) : stored;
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
        Set<String> names = new HashSet<>(labels.names());
        Options kept = asked;
        for (Option<LabelShare> option : OPTIONS) {
            kept = kept.withAll(
                    option,
                    asked.all(option).stream()
                            .filter(share -> share.label() == null || names.contains(share.label()))
                            .toList());
        }
        if (OPTIONS.stream().noneMatch(kept::has) || !(next.rule() instanceof Thresholds)) {
            return next;
        }
        Map<String, Double> before = new HashMap<>();
        old.schema()
                .labels()
                .names()
                .forEach(name -> before.put(name, old.rule().thresholds().byLabel()[before.size()]));
        double[] given = DecideOptions.byLabel(DecideOptions.THRESHOLD, kept, labels);
        double[] precisions = DecideOptions.byLabel(DecideOptions.PRECISION, kept, labels);
        double[] thresholds = next.rule().thresholds().byLabel().clone();
        for (int label = 0; label < thresholds.length; label++) {
            if (!Double.isNaN(given[label])) {
                thresholds[label] = given[label];
            } else if (!Double.isNaN(precisions[label])) {
                thresholds[label] = before.getOrDefault(labels.name(label), thresholds[label]);
            }
        }
        if (kept.has(DecideOptions.PRECISION)) {
            job.notice("The thresholds that held a precision for the old model are kept, and a new label has its tuned"
                    + " one. They need not hold it now: decide again, with " + DecideOptions.PRECISION + " and "
                    + EvaluateOptions.VALIDATION + ".");
        }
        return remembering(next.withRule(new Thresholds(thresholds)), kept);
    }
}
