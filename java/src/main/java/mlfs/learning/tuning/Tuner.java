package mlfs.learning.tuning;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import mlfs.common.Job;
import mlfs.common.Options;
import mlfs.data.Dataset;
import mlfs.learning.BinaryModel;
import mlfs.learning.LearnOptions;
import mlfs.learning.Learner;
import mlfs.learning.Node;
import mlfs.learning.Predictor;
import mlfs.learning.Trainer;
import mlfs.learning.linear.LinearLearner;
import mlfs.learning.linear.NewtonSolver;
import mlfs.learning.tuning.heldout.HeldOut;
import mlfs.learning.tuning.heldout.TunedDecisions;
import mlfs.learning.weighting.TfIdf;
import mlfs.selection.Problem;
import mlfs.selection.Ranking;
import mlfs.selection.SelectOptions;
import mlfs.selection.Selection;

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

    private final Options options;
    private final Job job;
    private final List<Learner> learners;

    /** Weka's learners are left their own view of the data, so that they stay equal to plain Weka's. */
    private final boolean linear;

    public Tuner(Options options, Job job) {
        this.options = options;
        this.job = job;
        learners = options.all(LearnOptions.LEARNER);
        linear = learners.stream().allMatch(LinearLearner.class::isInstance);
    }

    /**
     * The options for selecting, with a {@link FeatureLimit}. On counts of words MDL finds no cut for most of them,
     * which would leave those tied at 0, so presence ranks them.
     */
    public static Options forSelecting(Options options, Dataset data) {
        int[] numeric = IntStream.range(0, data.featureCount())
                .filter(feature -> data.feature(feature).isNumeric())
                .toArray();
        long sparse = IntStream.of(numeric)
                .filter(feature -> TfIdf.isSparse(data, feature))
                .count();
        boolean counts = sparse > 0.9 * numeric.length
                && IntStream.of(numeric)
                        .allMatch(feature -> data.features().get(feature).size() < data.rowCount());
        return FeatureLimit.apply(counts ? options.with(SelectOptions.BINARIZE, true) : options, data);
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

    public Predictor fit(Selection selection) {
        List<Problem> problems = selection.problems();
        if (problems.stream().allMatch(Problem::isConstant)) {
            return Trainer.predictor(
                    selection, problems.stream().map(Node::constant).toList(), null, null, options);
        }
        List<SharedCost> shared = share(InnerFolds.of(selection, options, job));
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
        TunedDecisions decisions = TunedDecisions.fit(
                selection.data(), selection.enforced(), heldOut, options.get(LearnOptions.OPTIMIZE), linear, job);
        return predictor(selection, trials, models, folds.weighting(), decisions);
    }

    private Predictor predictor(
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
        return Trainer.predictor(selection, nodes, weighting, decisions.competition(), options);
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
        boolean ranking = options.get(LearnOptions.OPTIMIZE) == TuningGoal.MICRO_AUPRC && learners.size() == 1;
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
        for (int k = best.k() / K_STEP; k > 0 && folds.outer().global() == null; k /= K_STEP) {
            Trial smaller = folds.trials(problem.label(), best.learner(), k).apply(best.cost());
            if (!(smaller.loss() < best.loss() - EVIDENCE_FOR_FEWER)) {
                break;
            }
            best = smaller;
        }
        return best;
    }
}
