package mlfs.learning.tuning;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import mlfs.common.Job;
import mlfs.data.Dataset;
import mlfs.learning.BinaryModel;
import mlfs.learning.Estimate;
import mlfs.learning.Learner;
import mlfs.learning.Node;
import mlfs.learning.NodeScores;
import mlfs.learning.Recipe;
import mlfs.learning.Size;
import mlfs.learning.budget.Budget;
import mlfs.learning.decision.Thresholds;
import mlfs.learning.linear.LinearLearner;
import mlfs.learning.linear.NewtonSolver;
import mlfs.learning.tuning.heldout.HeldOut;
import mlfs.learning.tuning.heldout.TunedDecisions;
import mlfs.learning.weighting.TfIdf;
import mlfs.selection.Count;
import mlfs.selection.Problem;
import mlfs.selection.Ranking;
import mlfs.selection.Scope;
import mlfs.selection.Selection;
import mlfs.selection.SelectionPlan;
import mlfs.selection.Selector;

/**
 * {@code --auto}. A sample of the labels settles what all share: whether to weight by tf-idf, whether numeric features
 * bend, the learner, and C. Each label then leaves that only on good evidence, and keeps fewer features for as long as
 * they do better. The held-out margins of those choices then settle the {@link TunedDecisions}.
 */
public final class Tuner {
    private static final int SAMPLED_LABELS = 12;

    /** Most nodes of a hierarchy have few rows, so that each tells less and costs less. */
    private static final int SAMPLED_NODES = 48;

    /** Less than for other choices, because a smaller model is worth having. */
    private static final double EVIDENCE_FOR_FEWER = 1;

    /** A label with fewer positive rows has no evidence to leave the shared choices on. */
    private static final int POSITIVES_TO_CHOOSE = 3;

    /** Each smaller k is this many times smaller. */
    private static final int K_STEP = 3;

    private final Recipe.Tuned recipe;
    private final SelectionPlan plan;
    private final Job job;
    private final List<Learner> learners;

    /** Weka's learners are left their own view of the data, so that they stay equal to plain Weka's. */
    private final boolean linear;

    private Tuner(Recipe.Tuned recipe, SelectionPlan plan, Job job) {
        this.recipe = recipe;
        this.plan = plan;
        this.job = job;
        learners = recipe.learners().isEmpty() ? List.of(Learner.parse("logistic")) : recipe.learners();
        linear = learners.stream().allMatch(LinearLearner.class::isInstance);
    }

    /** Fits all labels, advancing the job by one step for each. */
    public static TunedFit fit(Dataset given, Recipe.Tuned recipe, Job job) {
        if (recipe.size() instanceof Size.Budget budget) {
            Dataset data = TextChoice.apply(given, recipe, Count.exactly(budget.perLabel()), job);
            return Budget.fit(data, recipe, budget.perLabel(), job);
        }
        Count k = recipe.size() instanceof Size.Fixed fixed
                ? fixed.k()
                : recipe.size() instanceof Size.AtMost most ? most.k() : null;
        Dataset data = TextChoice.apply(given, recipe, k, job);
        SelectionPlan plan =
                recipe.size() instanceof Size.Fixed ? recipe.selection() : forSelecting(recipe.selection(), data);
        if (k == null) {
            k = plan.scope() == Scope.GLOBAL ? Count.TENTH : FeatureLimit.of(data, recipe.goal());
        }
        return new Tuner(recipe, plan, job).fit(new Selector(data).selectRanked(plan, k, job));
    }

    /** The fit of labels that all have only one class. */
    public static TunedFit constant(Selection selection, Recipe.Tuned recipe) {
        List<Node> nodes = selection.problems().stream().map(Node::constant).toList();
        double value = Estimate.of(recipe.goal(), 0, selection.data()).constant();
        return new TunedFit(
                selection,
                null,
                NodeScores.of(selection, recipe.selection(), nodes, null),
                Thresholds.half(nodes.size()),
                Estimate.of(recipe.goal(), value, selection.data()));
    }

    /** On counts of words MDL finds no cut for most of them, which would leave those tied at 0, so presence ranks them. */
    private static SelectionPlan forSelecting(SelectionPlan plan, Dataset data) {
        int[] numeric = IntStream.range(0, data.featureCount())
                .filter(feature -> data.feature(feature).isNumeric())
                .toArray();
        long sparse = IntStream.of(numeric)
                .filter(feature -> TfIdf.isSparse(data, feature))
                .count();
        boolean counts = sparse > 0.9 * numeric.length
                && IntStream.of(numeric)
                        .allMatch(feature -> data.features().get(feature).size() < data.rowCount());
        return counts ? plan.binarized() : plan;
    }

    /** Labels from the most frequent to the rarest, more of them frequent, because those have more to tell. */
    public static int[] sample(List<Problem> problems, int most) {
        List<Problem> varied = problems.stream()
                .filter(problem -> !problem.isConstant())
                .sorted(Comparator.comparingInt(problem -> -problem.positives().length))
                .toList();
        int count = Math.min(most, varied.size());
        return IntStream.range(0, count)
                .map(i -> varied.get(Math.max(i, (int) ((long) i * i * varied.size() / (count * count))))
                        .label())
                .toArray();
    }

    private TunedFit fit(Selection selection) {
        List<Problem> problems = selection.problems();
        if (problems.stream().allMatch(Problem::isConstant)) {
            return constant(selection, recipe);
        }
        List<SharedCost> shared = share(InnerFolds.of(selection, plan, recipe.balanced(), job));
        InnerFolds folds = shared.get(0).folds();
        Dataset data =
                folds.weighting() == null ? selection.data() : folds.weighting().apply(selection.data(), job);

        BinaryModel[] models = new BinaryModel[problems.size()];
        List<Trial> trials = job.map(problems.size(), label -> {
            Problem problem = problems.get(label);
            Trial trial = problem.isConstant() ? null : choose(problem, shared);
            if (trial != null) {
                Ranking kept = selection.byLabel().get(label).top(trial.k());
                models[label] = folds.fitting()
                        .prepare(trial.learner(), data, problem, kept, NewtonSolver.LIBLINEAR_TOLERANCE)
                        .apply(trial.cost());
            }
            job.advance(1);
            return trial;
        });
        List<HeldOut> heldOut = trials.stream()
                .map(trial -> trial == null ? null : trial.heldOut())
                .toList();
        TunedDecisions decisions =
                TunedDecisions.fit(selection.data(), selection.enforced(), heldOut, recipe.goal(), linear, job);
        return predictor(selection, trials, models, folds.weighting(), decisions);
    }

    private TunedFit predictor(
            Selection selection, List<Trial> trials, BinaryModel[] models, TfIdf weighting, TunedDecisions decisions) {
        List<Node> nodes = selection.problems().stream()
                .map(problem -> {
                    int label = problem.label();
                    Trial trial = trials.get(label);
                    return trial == null
                            ? Node.constant(problem)
                            : decisions.node(
                                    label,
                                    selection.byLabel().get(label).top(trial.k()),
                                    models[label],
                                    trial.learner().toString(),
                                    trial.cost());
                })
                .toList();
        return new TunedFit(
                selection,
                weighting,
                NodeScores.of(selection, plan, nodes, decisions.competition()),
                new Thresholds(decisions.calibratedThresholds(nodes, label -> label)),
                Estimate.of(TuningGoal.MICRO_F1, decisions.microF(), selection.data()));
    }

    /** Each learner's best cost, the best learner first, on the form of the features that does best. */
    private List<SharedCost> share(InnerFolds plain) {
        List<SharedCost> best = share(plain, SharedCost.FIRST_STEP);
        if (linear) {
            best = better(best, plain.weighted(job));
            best = better(best, best.get(0).folds().bent());
        }
        return best;
    }

    /** {@code other} is null if that form does not apply. */
    private List<SharedCost> better(List<SharedCost> usual, InnerFolds other) {
        List<SharedCost> tried =
                other == null ? usual : share(other, usual.get(0).step());
        return tried.get(0).loss() < usual.get(0).loss() - TunedDecisions.EVIDENCE ? tried : usual;
    }

    private List<SharedCost> share(InnerFolds folds, int firstStep) {
        Selection outer = folds.outer();
        int[] sample = sample(outer.problems(), outer.enforced().isFlat() ? SAMPLED_LABELS : SAMPLED_NODES);
        return learners.stream()
                .map(learner -> new SharedCost(folds, learner, sample, firstStep, job))
                .sorted(Comparator.comparingDouble(SharedCost::loss))
                .toList();
    }

    private Trial choose(Problem problem, List<SharedCost> shared) {
        // The pooled ranking gains nothing from each label's own choices, unless it has learners to choose from.
        boolean ranking = recipe.goal() == TuningGoal.MICRO_AUPRC && learners.size() == 1;
        if (ranking || problem.positives().length < POSITIVES_TO_CHOOSE) {
            return shared.get(0).around(problem.label(), 0).get(0);
        }
        List<Trial> trials = shared.stream()
                .flatMap(own -> own.around(problem.label(), 1).stream())
                .toList();
        Trial best = Collections.min(trials, Comparator.comparingDouble(Trial::loss));
        best = best.loss() < trials.get(0).loss() - TunedDecisions.EVIDENCE ? best : trials.get(0);

        // In global scope, one set for all stays one set.
        InnerFolds folds = shared.get(0).folds();
        for (int k = best.k() / K_STEP;
                k > 0 && folds.outer().global() == null && !(recipe.size() instanceof Size.Fixed);
                k /= K_STEP) {
            Trial smaller = folds.trials(problem.label(), best.learner(), k).apply(best.cost());
            if (!(smaller.loss() < best.loss() - EVIDENCE_FOR_FEWER)) {
                break;
            }
            best = smaller;
        }
        return best;
    }
}
