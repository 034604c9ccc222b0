package mlfs.options;

import java.util.List;
import java.util.stream.Stream;
import mlfs.common.Option;
import mlfs.common.Options;
import mlfs.data.text.TextPlan;
import mlfs.io.ReadOptions;
import mlfs.learning.ColumnPlan;
import mlfs.learning.Learner;
import mlfs.learning.Recipe;
import mlfs.learning.Size;
import mlfs.learning.Trainer;
import mlfs.learning.decision.Decision;
import mlfs.learning.linear.LinearLearner;
import mlfs.selection.Count;
import mlfs.selection.Method;
import mlfs.selection.Scope;
import mlfs.selection.SelectionPlan;

/**
 * Turns options into what is to be trained. Name a learner, and that is the plain pipeline; name none, and it tunes
 * itself.
 */
public final class Recipes {
    private Recipes() {}

    /** Refuses options that cannot go together. Its models remember them, those for reading data too. */
    public static Trainer trainer(Options options) {
        return new Trainer(of(options), StoredOptions.texts(options));
    }

    /** Refuses options that cannot go together. */
    public static Recipe of(Options options) {
        SelectionPlan selection = SelectOptions.plan(options);
        Clashes.check(options);
        ColumnPlan columns = PanelOptions.plan(options);
        Count k = options.get(SelectOptions.K);
        Decision decision = options.get(LearnOptions.DECIDE);
        TextPlan text = TextPlan.of(options);
        boolean balanced = options.get(LearnOptions.BALANCED);
        if (isJoint(options)) {
            return new Recipe.Joint(selection, k, options.get(LearnOptions.NEIGHBOURS), decision, text);
        }
        if (!tunes(options)) {
            return new Recipe.Plain(selection, k, options.get(LearnOptions.LEARNER), balanced, decision, text);
        }
        List<Learner> named = options.has(LearnOptions.LEARNER) && selectingByWeights(options) == null
                ? options.all(LearnOptions.LEARNER)
                : List.of();
        return new Recipe.Tuned(
                selection,
                size(options, selection),
                columns,
                named,
                options.get(LearnOptions.OPTIMIZE),
                balanced,
                decision,
                text,
                options.get(ReadOptions.GROUPS));
    }

    /** The options for work that compares or ranks, and so tunes only if an option asks for that. */
    public static Options plainUnlessAsked(Options options) {
        return asksToTune(options) || !tunes(options)
                ? options
                : options.with(LearnOptions.LEARNER, options.get(LearnOptions.LEARNER));
    }

    /** Whether the model tunes itself, so that a label's features are known only once it is trained. */
    public static boolean tunes(Options options) {
        boolean plain = options.has(LearnOptions.LEARNER)
                || options.get(LearnOptions.BALANCED)
                || options.get(SelectOptions.METHOD) == Method.CHAIN
                || isJoint(options);
        return asksToTune(options) || !plain;
    }

    /** Whether {@code select} is to list the features with evidence: no option asks for a ranking or a model. */
    public static boolean asksForEvidence(Options options) {
        Method method = options.get(SelectOptions.METHOD);
        return !asksToTune(options.withAll(PanelOptions.KEEP, List.of()))
                && !options.has(SelectOptions.K)
                && !options.has(SelectOptions.SCORER)
                && !options.get(SelectOptions.BINARIZE)
                && options.get(SelectOptions.SCOPE) == Scope.LOCAL
                && (method == null || method == Method.BR || method == Method.LCN);
    }

    private static boolean asksToTune(Options options) {
        return options.get(LearnOptions.AUTO) || selectingByWeights(options) != null;
    }

    /** The first given option under which the model's own weights select its features, or null. */
    public static Option<?> selectingByWeights(Options options) {
        return Stream.of(LearnOptions.BUDGET, PanelOptions.COLUMNS, PanelOptions.MAX_COST, PanelOptions.KEEP)
                .filter(options::has)
                .findFirst()
                .orElse(null);
    }

    static boolean isJoint(Options options) {
        return options.has(SelectOptions.METHOD)
                && options.get(SelectOptions.METHOD).isAdaptation();
    }

    private static Size size(Options options, SelectionPlan selection) {
        if (options.has(LearnOptions.BUDGET)) {
            return new Size.Budget(options.get(LearnOptions.BUDGET), false);
        }
        if (selectingByWeights(options) != null) {
            Count k = options.get(SelectOptions.K);
            return options.has(SelectOptions.K) && !k.isAll() ? new Size.Budget(k.of(0), true) : new Size.Free();
        }
        boolean ranked =
                options.has(SelectOptions.K) || options.has(SelectOptions.SCORER) || selection.scope() == Scope.GLOBAL;
        // A linear learner selects by its weights, and any other needs a scorer.
        if (!ranked && options.all(LearnOptions.LEARNER).stream().allMatch(LinearLearner.class::isInstance)) {
            return new Size.Free();
        }
        return options.get(LearnOptions.AUTO)
                ? new Size.AtMost(options.has(SelectOptions.K) ? options.get(SelectOptions.K) : null)
                : new Size.Fixed(options.get(SelectOptions.K));
    }
}
