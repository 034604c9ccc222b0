package mlfs.options;

import java.util.List;
import java.util.stream.Stream;
import mlfs.common.Option;
import mlfs.learning.Learner;
import mlfs.learning.decision.Decision;
import mlfs.learning.tuning.TuningGoal;

/** The options that decide what is learnt from the selected features. */
public final class LearnOptions {
    public static final Option<Learner> LEARNER = Option.of(
                    "learner",
                    "LEARNER",
                    "logistic",
                    "Fit this learner as it is, with nothing tuned: logistic, linear-svm, j48, naive-bayes, ibk,"
                            + " libsvm,"
                            + " adaboost, or the command line of a Weka classifier. With --auto, give several and each"
                            + " label chooses."
                            + " Default: none, so that the model tunes itself.",
                    Learner::parse)
            .repeated();
    public static final Option<Boolean> BALANCED =
            Option.flag("balanced", "Weight each label's two classes equally, in a plain model.");
    public static final Option<Decision> DECIDE = Option.of(
            "decide",
            "RULE",
            "threshold",
            "Which labels a row gets: threshold (each on its own), top:N, or metalabeler (a predicted number).",
            Decision::parse);
    public static final Option<Boolean> AUTO =
            Option.flag("auto", "Take -k as a limit, and tune the model even if a learner is named.");
    public static final Option<Integer> BUDGET = Option.integer(
            "budget",
            "N",
            null,
            1,
            "Fit a self-tuned linear model with at most N features a label on average, each where it gains most.");
    public static final Option<TuningGoal> OPTIMIZE =
            Option.choice("optimize", TuningGoal.class, "micro_f1", "What tuning aims at.");
    public static final Option<Integer> NEIGHBOURS =
            Option.integer("neighbours", "N", "10", 1, "With --method mlknn, how many of the nearest rows vote.");

    public static final List<Option<?>> ALL = Stream.concat(
                    Stream.of(LEARNER, NEIGHBOURS, BALANCED, DECIDE, AUTO, BUDGET, OPTIMIZE), PanelOptions.ALL.stream())
            .toList();

    private LearnOptions() {}
}
