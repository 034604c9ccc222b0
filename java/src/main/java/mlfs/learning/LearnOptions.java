package mlfs.learning;

import java.util.List;
import mlfs.common.InputException;
import mlfs.common.Option;
import mlfs.common.Options;
import mlfs.learning.decision.Decision;
import mlfs.learning.tuning.TuningGoal;
import mlfs.selection.Method;
import mlfs.selection.SelectOptions;

/** The options that decide what is learnt from the selected features. */
public final class LearnOptions {
    public static final Option<Learner> LEARNER = Option.of(
                    "learner",
                    "LEARNER",
                    "logistic",
                    "logistic, linear-svm, j48, naive-bayes, ibk, libsvm, adaboost, or the command line of a Weka"
                            + " classifier. With --auto, give several and each label chooses.",
                    Learner::parse)
            .repeated();
    public static final Option<Boolean> BALANCED = Option.flag("balanced", "Weight each label's two classes equally.");
    public static final Option<Decision> DECIDE = Option.of(
            "decide",
            "RULE",
            "threshold",
            "Which labels a row gets: threshold (each on its own), top:N, or metalabeler (a predicted number).",
            Decision::parse);
    public static final Option<Boolean> AUTO = Option.flag(
            "auto", "Choose each label's k (at most -k), threshold and regularisation by inner cross-validation.");
    public static final Option<Integer> BUDGET = Option.integer(
            "budget",
            "N",
            null,
            1,
            "Fit a self-tuned linear model with at most N features a label on average, each where it gains most.");
    public static final Option<TuningGoal> OPTIMIZE =
            Option.choice("optimize", TuningGoal.class, "micro_f1", "What --auto or --budget aims at.");

    public static final List<Option<?>> ALL = List.of(LEARNER, BALANCED, DECIDE, AUTO, BUDGET, OPTIMIZE);

    private LearnOptions() {}

    /** Whether the model tunes itself, so that a label's features are known only once it is trained. */
    public static boolean selfTuning(Options options) {
        return options.get(AUTO) || options.has(BUDGET);
    }

    /** Refuses options of selection and learning that cannot go together. */
    public static void check(Options options) {
        SelectOptions.check(options);
        Method method = options.get(SelectOptions.METHOD);
        if (options.has(BUDGET)) {
            checkBudget(options, method);
        }
        if (method != null && method.isAdaptation()) {
            for (Option<?> option : List.of(LEARNER, BALANCED, AUTO)) {
                if (options.changes(option)) {
                    throw new InputException(option + " cannot go with --method " + method + ", which is a learner of"
                                    + " its own for all labels at once. Drop " + option + ", or use --method br.")
                            .about(option, SelectOptions.METHOD);
                }
            }
        }
        if (options.get(AUTO) && method == Method.CHAIN) {
            throw new InputException("--auto cannot go with --method chain: each link's choice would change the input"
                            + " of the links after it. Drop one of the two.")
                    .about(AUTO, SelectOptions.METHOD);
        }
        if (!options.get(AUTO) && options.all(LEARNER).size() > 1) {
            throw new InputException(
                            "--learner is given several times. Add --auto to let each label choose, or give one.")
                    .about(LEARNER, AUTO);
        }
        if (!selfTuning(options) && options.changes(OPTIMIZE)) {
            throw new InputException("--optimize names the aim of --auto or --budget. Add --auto or --budget N,"
                            + " or drop --optimize.")
                    .about(OPTIMIZE, AUTO, BUDGET);
        }
        if (options.get(BALANCED)) {
            options.all(LEARNER).forEach(learner -> learner.requireWeights("--balanced weights the rows"));
        }
    }

    /** {@code --auto} may be given too, and adds nothing: a budget always tunes itself. */
    private static void checkBudget(Options options, Method method) {
        refuseWithBudget(options, SelectOptions.K, "decides how many features each label keeps");
        refuseWithBudget(options, SelectOptions.SCORER, "selects features by their weights");
        refuseWithBudget(options, SelectOptions.BINARIZE, "selects features by their weights");
        refuseWithBudget(options, SelectOptions.SCOPE, "gives each label its own features");
        refuseWithBudget(options, LEARNER, "always fits a logistic regression");
        refuseWithBudget(options, BALANCED, "tunes each label's threshold instead");
        if (options.get(DECIDE).metaLabeler()) {
            throw new InputException("--decide metalabeler cannot go with --budget: its second model would read"
                            + " features beyond the budget. Use --decide threshold or top:N, or drop --budget.")
                    .about(DECIDE, BUDGET);
        }
        if (method != null && method != Method.BR && method != Method.LCN) {
            throw new InputException("--method " + method + " cannot go with --budget, which fits each label from the"
                            + " features alone. Use --method br or lcn, or drop --budget.")
                    .about(SelectOptions.METHOD, BUDGET);
        }
    }

    private static void refuseWithBudget(Options options, Option<?> option, String because) {
        if (options.changes(option)) {
            throw new InputException(option + " cannot go with --budget, which " + because + ". Drop " + option
                            + ", or --budget.")
                    .about(option, BUDGET);
        }
    }
}
