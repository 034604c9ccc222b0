package mlfs.evaluation.decision;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import mlfs.common.InputException;
import mlfs.common.Option;
import mlfs.common.Options;
import mlfs.common.Spelling;
import mlfs.data.Hierarchy;
import mlfs.evaluation.EvaluateOptions;

/** The options that change how a trained model decides. */
public final class DecideOptions {
    public static final Option<LabelShare> THRESHOLD = Option.of(
                    "threshold",
                    "[LABEL=]P",
                    null,
                    "Predict a label, or every label, from this calibrated probability on.",
                    LabelShare::parse)
            .repeated();
    public static final Option<LabelShare> PRECISION = Option.of(
                    "precision",
                    "[LABEL=]P",
                    null,
                    "Give a label, or all, the lowest threshold that validation rows show to hold this precision.",
                    LabelShare::parse)
            .repeated();
    public static final Option<Integer> TOP =
            Option.integer("top", "N", null, 1, "Give every row its N most confident labels.");

    public static final List<Option<?>> ALL = List.of(THRESHOLD, PRECISION, TOP);

    private DecideOptions() {}

    /** Refuses options that change nothing, or cannot go together. */
    public static void check(Options options, boolean hasValidation) {
        if (ALL.stream().noneMatch(options::has)) {
            throw new InputException("Nothing is to be changed. Give --threshold, --precision or --top.")
                    .about(THRESHOLD, PRECISION, TOP);
        }
        if (options.has(TOP) && (options.has(THRESHOLD) || options.has(PRECISION))) {
            throw new InputException("--top gives every row the same number of labels, so it cannot go with"
                            + " --threshold or --precision. Drop one of them.")
                    .about(TOP);
        }
        if (options.has(PRECISION) && !hasValidation) {
            throw new InputException("--precision is fitted on labelled rows that the model was not trained on."
                            + " Give them with --validation.")
                    .about(PRECISION, EvaluateOptions.VALIDATION);
        }
    }

    /** The option's value for each label, or NaN. A label's own value, from either option, beats one for all. */
    static double[] byLabel(Option<LabelShare> option, Options options, Hierarchy labels) {
        Map<String, Option<LabelShare>> setBy = new HashMap<>();
        Map<String, Double> shares = new HashMap<>();
        Set<String> names = new HashSet<>(labels.names());
        for (Option<LabelShare> source : List.of(THRESHOLD, PRECISION)) {
            for (LabelShare given : options.all(source)) {
                if (given.label() != null && !names.contains(given.label())) {
                    throw new InputException(source + " names '" + given.label() + "', which is not a label of the"
                                    + " model." + Spelling.suggestion(given.label(), labels.names()))
                            .about(source);
                }
                if (setBy.put(given.label(), source) != null) {
                    throw new InputException((given.label() == null ? "All labels get" : "'" + given.label() + "' gets")
                                    + " two values from --threshold and --precision. Give one.")
                            .about(source);
                }
                shares.put(given.label(), given.share());
            }
        }
        return labels.names().stream()
                .map(name -> setBy.containsKey(name) ? name : null)
                .mapToDouble(key -> setBy.get(key) == option ? shares.get(key) : Double.NaN)
                .toArray();
    }
}
