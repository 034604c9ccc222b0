package mlfs.evaluation;

import java.util.List;
import java.util.stream.Stream;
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
            "skip",
            "What a label that is never true or predicted counts in macro averages. With one, as in MULAN, or zero,"
                    + " each fold is judged alone.");
    public static final Option<String> FOLD_FILE = Option.text(
            "fold-file", "FILE", null, "Your own folds: a file with each row's fold, one a line. -1 only trains.");
    public static final Option<String> VALIDATION = Option.text(
                    "validation", "FILE", null, "Rows to make choices on. They are never trained on.")
            .repeated();

    /** It shapes the predictions that a listener sees, and no measure. */
    public static final Option<Boolean> CONFIDENCES = Option.flag(
            "confidences", "With --predictions, write instead a number that is 0.5 at the label's threshold.");

    public static final List<Option<?>> ALL =
            List.of(FOLDS, REPEATS, STRATIFIED, FOLD_FILE, TEST, VALIDATION, EMPTY_LABELS);

    /** Each of these says which rows are tested, and so goes with neither another nor the options that draw folds. */
    private static final List<Option<?>> GIVEN_SPLITS = List.of(TEST, FOLD_FILE, ReadOptions.FOLD_COLUMN);

    private static final List<Option<?>> DRAWING = List.of(FOLDS, REPEATS, STRATIFIED, ReadOptions.GROUPS);

    private EvaluateOptions() {}

    /** Refuses options that cannot go together. */
    public static void check(Options options) {
        List<Option<?>> given = Stream.concat(GIVEN_SPLITS.stream(), DRAWING.stream())
                .filter(options::changes)
                .toList();
        if (given.size() > 1 && GIVEN_SPLITS.contains(given.get(0))) {
            throw new InputException(given.get(1) + " is for "
                            + (given.get(0) == TEST ? "cross-validation" : "making folds") + ", which " + given.get(0)
                            + " replaces. Drop one of the two.")
                    .about(given.get(1), given.get(0));
        }
    }
}
