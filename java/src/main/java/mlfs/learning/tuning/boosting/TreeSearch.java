package mlfs.learning.tuning.boosting;

import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import mlfs.data.Dataset;
import mlfs.data.Kind;
import mlfs.data.encoding.Encoder;
import mlfs.learning.Node;
import mlfs.learning.tuning.InnerFold;
import mlfs.learning.tuning.LabelSample;
import mlfs.learning.tuning.Search;
import mlfs.learning.tuning.Trial;
import mlfs.learning.tuning.TuningTask;
import mlfs.learning.tuning.elastic.LinearSearch;
import mlfs.learning.tuning.heldout.FoldMargins;
import mlfs.learning.tuning.heldout.HeldOut;
import mlfs.learning.tuning.heldout.TunedDecisions;
import mlfs.learning.weighting.Weighting;
import mlfs.selection.Problem;

/**
 * Gives the labels of a table boosted trees beside their linear models, where held-out rows gain by it. A sample of
 * the labels settles the trees' share of the margin, and a label leaves that only on evidence of its own.
 */
public final class TreeSearch implements Search {
    private static final double[] SHARES = {0, 0.25, 0.5, 0.75, 1};

    /** More than usual, because the same rows chose the number of trees, and because a sum is easier to read. */
    private static final double EVIDENCE = 2 * TunedDecisions.EVIDENCE;

    private static final int MOST_FEATURES = 1000;

    /** More columns than this that are nearly all like words are a text, on which trees are slow and gain nothing. */
    private static final int FEW_FEATURES = 100;

    private static final int SAMPLED_LABELS = 16;
    private static final int LEAST_POSITIVES = 5;

    /** Up to so many cells in all labels' problems, a label tries trees even if the sample had no use for them. */
    private static final long CELLS_TO_TRY_ALL = 20_000_000;

    /** A label's trees, with its held-out rows and their loss at each of the shares. */
    private record Tried(int trees, List<HeldOut> heldOut, double[] losses) {}

    private final TuningTask task;
    private final LinearSearch linear;
    private final BinnedTable table;
    private final Map<Integer, Tried> sampled = new ConcurrentHashMap<>();
    private final int usual;
    private final boolean triesAll;

    private TreeSearch(TuningTask task, LinearSearch linear, int[] features) {
        this.task = task;
        this.linear = linear;
        Dataset data = weighting() == null ? task.data() : weighting().apply(task.data(), task.job());
        table = new BinnedTable(data, features, task.job());
        List<Problem> able = task.problems().stream().filter(this::canBoost).toList();
        List<Problem> sample = LabelSample.of(able, SAMPLED_LABELS).problems();
        task.job().forEach(sample.size(), i -> sampled.put(sample.get(i).label(), tryTrees(sample.get(i))));
        usual = best(
                IntStream.range(0, SHARES.length)
                        .mapToDouble(at -> sample.stream()
                                .mapToDouble(problem -> sampled.get(problem.label()).losses[at])
                                .sum())
                        .toArray(),
                0);
        long rows = able.stream()
                .mapToLong(problem -> problem.rows() == null ? data.rowCount() : problem.rows().length)
                .sum();
        triesAll = usual > 0 || rows * features.length <= CELLS_TO_TRY_ALL;
    }

    /** The linear search with trees, or as it is if the data is no table. */
    public static Search around(LinearSearch linear, TuningTask task) {
        Dataset data = task.data();
        int[] present = IntStream.range(0, data.featureCount())
                .filter(feature -> data.features().get(feature).size() > 0)
                .toArray();
        if (present.length > MOST_FEATURES
                || !task.kept().isEmpty()
                || task.folds().parts().isEmpty()
                || IntStream.of(present)
                        .anyMatch(feature -> data.feature(feature).isWord())) {
            return linear;
        }
        int[] features = IntStream.of(present)
                .filter(feature -> data.feature(feature).kind() != Kind.VECTOR
                        && data.feature(feature).values().size() < BinnedTable.MISSING)
                .toArray();
        long wordLike = IntStream.of(features)
                .filter(feature -> Encoder.isSparseAmount(data, feature))
                .count();
        boolean text = data.featureCount() > FEW_FEATURES && wordLike > 0.9 * features.length;
        return text || features.length == 0 ? linear : new TreeSearch(task, linear, features);
    }

    private boolean canBoost(Problem problem) {
        return problem.positives().length >= LEAST_POSITIVES
                && task.folds().parts().stream()
                        .noneMatch(fold -> fold.weigh(problem).isConstant());
    }

    /** The share with the least loss, if it beats the {@code fallback} on evidence. */
    private static int best(double[] losses, int fallback) {
        int best = IntStream.range(0, losses.length).reduce(0, (a, b) -> losses[b] < losses[a] ? b : a);
        return losses[best] < losses[fallback] - EVIDENCE ? best : fallback;
    }

    private Tried tryTrees(Problem problem) {
        List<InnerFold> folds = task.folds().parts();
        List<FoldMargins> straight = linear.margins(problem, folds);
        LabelBoosting.Stopped stopped = new LabelBoosting(task, table, problem)
                .stopEarly(
                        folds,
                        straight.stream()
                                .map(own -> new Blend(0)
                                        .of(own, new double[own.rows().length])
                                        .margins())
                                .toList());
        List<HeldOut> heldOut = IntStream.range(0, SHARES.length)
                .mapToObj(at -> IntStream.range(0, folds.size())
                        .mapToObj(fold -> new Blend(SHARES[at])
                                .of(straight.get(fold), stopped.margins().get(fold)))
                        .toList())
                .map(margins -> HeldOut.of(task.data(), problem, margins, linear.learner()))
                .toList();
        return new Tried(
                stopped.trees(),
                heldOut,
                heldOut.stream().mapToDouble(HeldOut::loss).toArray());
    }

    @Override
    public Weighting weighting() {
        return linear.weighting();
    }

    @Override
    public Trial trial(Problem problem, List<InnerFold> folds) {
        Tried known = sampled.remove(problem.label());
        if (folds.isEmpty() || known == null && !(triesAll && canBoost(problem))) {
            return linear.trial(problem, folds);
        }
        Tried tried = known == null ? tryTrees(problem) : known;
        int at = best(tried.losses, usual);
        int trees = tried.trees;
        return new Trial(tried.heldOut.get(at), () -> {
            Node node = linear.trial(problem, List.of()).fit().get();
            if (at == 0) {
                return node;
            }
            boolean fixed = task.scored() != null && !task.scored().isLimit();
            return new Blend(SHARES[at])
                    .of(node, new LabelBoosting(task, table, problem).fit(trees), table, task.data(), fixed);
        });
    }
}
