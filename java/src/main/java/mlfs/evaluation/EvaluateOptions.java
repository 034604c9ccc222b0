package mlfs.evaluation;

import java.util.List;
import mlfs.common.InputException;
import mlfs.common.Option;
import mlfs.common.Options;
import mlfs.evaluation.measure.EmptyLabels;
import mlfs.io.ReadOptions;

/** The options that decide how a model is measured. */
public final class EvaluateOptions {
    public static final Option<Integer> FOLDS = Option.integer("folds", "N", "5", 2, "Folds of the cross-validation.");
    public static final Option<Integer> REPEATS =
            Option.integer("repeats", "N", "1", 1, "Repeat the cross-validation with further seeds.");
    public static final Option<Boolean> STRATIFIED =
            Option.flag("stratified", "Spread each label evenly over the folds.");
    public static final Option<String> TEST = Option.text(
                    "test", "FILE", null, "Measure on this file instead of cross-validating.")
            .repeated();
    public static final Option<EmptyLabels> EMPTY_LABELS = Option.choice(
            "empty-labels",
            EmptyLabels.class,
            "one",
            "What a label with no true and no predicted positives counts in macro averages.");

    public static final List<Option<?>> ALL = List.of(FOLDS, REPEATS, STRATIFIED, TEST, EMPTY_LABELS);

    private EvaluateOptions() {}

    /** Refuses options that cannot go together. */
    public static void check(Options options) {
        for (Option<?> option : List.of(FOLDS, REPEATS, STRATIFIED, ReadOptions.GROUPS)) {
            if (options.has(TEST) && options.changes(option)) {
                throw new InputException(
                        option + " is for cross-validation, which --test replaces. Drop one of the two.");
            }
        }
    }
}
