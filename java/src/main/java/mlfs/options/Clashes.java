package mlfs.options;

import static mlfs.options.LearnOptions.AUTO;
import static mlfs.options.LearnOptions.BALANCED;
import static mlfs.options.LearnOptions.BUDGET;
import static mlfs.options.LearnOptions.DECIDE;
import static mlfs.options.LearnOptions.LEARNER;
import static mlfs.options.LearnOptions.OPTIMIZE;

import java.util.List;
import mlfs.common.InputException;
import mlfs.common.Option;
import mlfs.common.Options;
import mlfs.selection.Method;

/** Refuses options of learning that cannot go together, or with those of selection. */
final class Clashes {
    private Clashes() {}

    static void check(Options options) {
        Method method = options.get(SelectOptions.METHOD);
        if (Recipes.selectingByWeights(options) != null) {
            checkByWeights(options, Recipes.selectingByWeights(options), method);
        }
        for (Option<?> option : List.of(LEARNER, BALANCED, AUTO)) {
            if (Recipes.isJoint(options) && options.changes(option)) {
                throw new InputException(option + " cannot go with --method " + method + ", which is a learner of"
                                + " its own for all labels at once. Drop " + option + ", or use --method br.")
                        .about(option, SelectOptions.METHOD);
            }
        }
        if (options.changes(LearnOptions.NEIGHBOURS) && method != Method.MLKNN) {
            throw new InputException("--neighbours is an option of ML-kNN. Add --method mlknn, or drop --neighbours.")
                    .about(LearnOptions.NEIGHBOURS, SelectOptions.METHOD);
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
        if (!Recipes.tunes(options) && options.changes(OPTIMIZE)) {
            throw new InputException("--optimize names the aim of tuning, and this model is a plain one."
                            + " Add --auto or --budget N, or drop --optimize.")
                    .about(OPTIMIZE, AUTO, BUDGET);
        }
        if (options.get(BALANCED)) {
            options.all(LEARNER).forEach(learner -> learner.requireWeights("--balanced weights the rows"));
        }
    }

    /** {@code --auto} may be given too, and adds nothing: such a model always tunes itself. */
    private static void checkByWeights(Options options, Option<?> cause, Method method) {
        if (cause == BUDGET) {
            refuse(options, SelectOptions.K, cause, "decides how many features each label keeps");
        } else if (options.has(SelectOptions.K) && options.get(SelectOptions.K).isShare()) {
            throw new InputException("With " + cause + ", -k is the most features that a label may keep. Give a count,"
                            + " such as 10, or drop -k.")
                    .about(SelectOptions.K, cause);
        }
        refuse(options, SelectOptions.SCORER, cause, "selects features by their weights");
        refuse(options, SelectOptions.BINARIZE, cause, "selects features by their weights");
        refuse(options, SelectOptions.SCOPE, cause, "gives each label its own features");
        refuse(options, LEARNER, cause, "always fits the self-tuned model");
        refuse(options, BALANCED, cause, "tunes each label's threshold instead");
        if (options.get(DECIDE).metaLabeler()) {
            throw new InputException("--decide metalabeler cannot go with " + cause + ": its second model would select"
                            + " features of its own. Use --decide threshold or top:N, or drop " + cause + ".")
                    .about(DECIDE, cause);
        }
        if (method != null && method != Method.BR && method != Method.LCN) {
            throw new InputException("--method " + method + " cannot go with " + cause + ", which fits each label from"
                            + " the features alone. Use --method br or lcn, or drop " + cause + ".")
                    .about(SelectOptions.METHOD, cause);
        }
    }

    private static void refuse(Options options, Option<?> option, Option<?> cause, String because) {
        if (options.changes(option)) {
            throw new InputException(option + " cannot go with " + cause + ", which " + because + ". Drop " + option
                            + ", or " + cause + ".")
                    .about(option, cause);
        }
    }
}
