package mlfs.learning.tuning;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleFunction;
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
import mlfs.learning.tuning.InnerFolds.Trial;
import mlfs.learning.tuning.heldout.Decisions;
import mlfs.learning.tuning.heldout.HeldOut;
import mlfs.learning.weighting.TfIdf;
import mlfs.selection.Problem;
import mlfs.selection.Ranking;
import mlfs.selection.SelectOptions;
import mlfs.selection.Selection;

/**
 * {@code --auto}. A sample of the labels settles what all share: whether to weight by tf-idf, the learner, and C. Each
 * label then leaves that only on good evidence, and keeps fewer features for as long as they do better. The held-out
 * margins of those choices then settle the {@link LabelCompetition} and the thresholds.
 */
public final class Tuner {
    private static final double[] COSTS = {0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30, 100};
    private static final int SAMPLED_LABELS = 12;

    /** The held-out log-likelihood, in nats, that a label must gain to leave the shared choice. */
    private static final double EVIDENCE = 2;

    /** Less than for other choices, because a smaller model is worth having. */
    private static final double EVIDENCE_FOR_FEWER = 1;

    /** Each smaller k is this many times smaller. */
    private static final int K_STEP = 3;

    private static final Comparator<Trial> BY_LOSS = Comparator.comparingDouble(Trial::loss);

    /**
     * A learner's best cost for the sampled labels.
     *
     * @param tried each sampled label's trials, by rising cost
     */
    private record Shared(InnerFolds folds, Learner learner, int cost, double loss, Map<Integer, List<Trial>> tried) {}

    private final Options options;
    private final Job job;
    private final List<Learner> learners;

    public Tuner(Options options, Job job) {
        this.options = options;
        this.job = job;
        this.learners = options.all(LearnOptions.LEARNER);
    }

    /** On counts of words MDL finds no cut for most of them, which would leave those tied at 0. Presence ranks them. */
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
        return counts ? options.with(SelectOptions.BINARIZE, true) : options;
    }

    public Predictor fit(Selection selection) {
        List<Problem> problems = selection.problems();
        if (problems.stream().allMatch(Problem::isConstant)) {
            return Trainer.predictor(
                    selection, problems.stream().map(Node::constant).toList(), null, null);
        }
        InnerFolds plain = InnerFolds.of(selection, options, job);
        List<Shared> unweighted = share(selection, plain);
        // Weka's learners are left their own view of the data, so that they stay equal to plain Weka's.
        boolean linear = learners.stream().allMatch(LinearLearner.class::isInstance);
        TfIdf possible = linear ? TfIdf.of(selection.data()) : null;
        List<Shared> weighted = possible == null ? unweighted : share(selection, plain.weighted(job));
        TfIdf weighting = weighted.get(0).loss < unweighted.get(0).loss - EVIDENCE ? possible : null;
        List<Shared> shared = weighting == null ? unweighted : weighted;
        Dataset data = weighting == null ? selection.data() : weighting.apply(selection.data());

        BinaryModel[] models = new BinaryModel[problems.size()];
        List<Trial> trials = job.map(problems.size(), label -> {
            Trial trial = problems.get(label).isConstant() ? null : choose(label, selection, shared);
            models[label] = trial == null ? null : refit(problems.get(label), trial.candidate(), selection, data);
            job.advance(1);
            return trial;
        });
        List<HeldOut> heldOut =
                trials.stream().map(trial -> trial == null ? null : trial.heldOut()).toList();
        Decisions decisions = Decisions.fit(
                selection.data(), selection.enforced(), heldOut, options.get(LearnOptions.OPTIMIZE), linear, job);
        List<Node> nodes = new ArrayList<>();
        for (Problem problem : problems) {
            int label = problem.label();
            Candidate chosen = problem.isConstant() ? null : trials.get(label).candidate();
            nodes.add(
                    chosen == null
                            ? Node.constant(problem)
                            : new Node(
                                    selection.byLabel().get(label).top(chosen.k()),
                                    models[label],
                                    decisions.thresholds()[label],
                                    chosen.learner().toString(),
                                    chosen.cost()));
        }
        return Trainer.predictor(selection, nodes, weighting, decisions.competition());
    }

    /** Each learner's best cost, the best learner first. */
    private List<Shared> share(Selection selection, InnerFolds folds) {
        int[] sample = sample(selection.problems(), SAMPLED_LABELS);
        return learners.stream()
                .map(learner -> share(selection, folds, learner, sample))
                .sorted(Comparator.comparingDouble(Shared::loss))
                .toList();
    }

    /** Raises the cost until the sampled labels stop gaining. */
    private Shared share(Selection selection, InnerFolds folds, Learner learner, int[] sample) {
        List<DoubleFunction<Trial>> paths =
                job.map(sample.length, i -> folds.trials(sample[i], learner, selection.k()));
        Map<Integer, List<Trial>> tried = new HashMap<>();
        Shared best = null;
        double[] costs = costs(learner);
        for (int step = 0; step < costs.length && (best == null || best.cost == step - 1); step++) {
            double cost = costs[step];
            List<Trial> trials = job.map(sample.length, i -> paths.get(i).apply(cost));
            for (int i = 0; i < sample.length; i++) {
                tried.computeIfAbsent(sample[i], key -> new ArrayList<>()).add(trials.get(i));
            }
            double loss = trials.stream().mapToDouble(Trial::loss).sum();
            if (best == null || loss <= best.loss) {
                best = new Shared(folds, learner, step, loss, tried);
            }
        }
        return best;
    }

    private static double[] costs(Learner learner) {
        return learner instanceof LinearLearner ? COSTS : new double[] {Double.NaN};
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

    private Trial choose(int label, Selection selection, List<Shared> shared) {
        List<Trial> trials = shared.stream()
                .flatMap(own -> around(own, label, selection.k()).stream())
                .toList();
        Trial usual = trials.get(Math.min(1, shared.get(0).cost));
        Trial best = Collections.min(trials, BY_LOSS);
        best = best.loss() < usual.loss() - EVIDENCE ? best : usual;

        // In global scope, one set for all stays one set.
        for (int k = selection.k() / K_STEP; k > 0 && selection.global() == null; k /= K_STEP) {
            Trial smaller = shared.get(0)
                    .folds
                    .trials(label, best.candidate().learner(), k)
                    .apply(best.candidate().cost());
            if (!(smaller.loss() < best.loss() - EVIDENCE_FOR_FEWER)) {
                break;
            }
            best = smaller;
        }
        return best;
    }

    /** A label's trials at the shared cost and the two beside it. */
    private static List<Trial> around(Shared shared, int label, int k) {
        double[] costs = costs(shared.learner);
        int from = Math.max(0, shared.cost - 1);
        int to = Math.min(costs.length, shared.cost + 2);
        if (shared.tried.containsKey(label)) {
            return shared.tried.get(label).subList(from, to);
        }
        return Arrays.stream(costs, from, to)
                .mapToObj(shared.folds.trials(label, shared.learner, k))
                .toList();
    }

    private BinaryModel refit(Problem problem, Candidate chosen, Selection selection, Dataset data) {
        Ranking ranking = selection.byLabel().get(problem.label()).top(chosen.k());
        Dataset reduced = Trainer.weighted(problem.reduce(data, ranking.columns()), problem, options);
        return Candidate.fitter(chosen.learner(), reduced, ranking, NewtonSolver.LIBLINEAR_TOLERANCE)
                .apply(chosen.cost());
    }
}
