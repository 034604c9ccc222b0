package mlfs.learning.tuning.elastic;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import mlfs.learning.tuning.InnerFold;
import mlfs.learning.tuning.LabelSample;
import mlfs.learning.tuning.TuningGoal;
import mlfs.learning.tuning.TuningTask;
import mlfs.selection.Problem;
import mlfs.selection.Ranking;

/**
 * Shares a number of features out among the labels. One L1 penalty gives them all lists that exceed it, and of those
 * the features are kept whose removal would cost the most likelihood.
 */
final class Budget implements Shortlists {
    /** How many times the budget the lists hold. */
    private static final double SURPLUS = 1.4;

    /** The share of the L1 penalty that the refit keeps: a relaxed lasso (Meinshausen). */
    private static final double RELAXATION = 0.5;

    /** C while features are chosen. It matters little, so only the refit's is tuned. */
    static final double COST = 0.2;

    private static final double TOLERANCE = 0.01;
    private static final int SAMPLED_LABELS = 40;
    private static final int LEAST_CANDIDATES = 60;
    private static final int CANDIDATES_PER_PLACE = 3;

    /** Below this penalty, in nats, a weight changes no prediction, and the rest of a large budget stays unspent. */
    private static final double LEAST_LASSO = 0.02;

    private final TuningTask task;
    private final LabelFitter fitter;
    private final int size;
    private final double lasso;

    /** By label, what it keeps of all rows' list, and of how many features that is. */
    private final Map<Integer, Candidates> kept = new HashMap<>();

    private final Map<Integer, Integer> counts = new HashMap<>();
    private final Map<List<Object>, Candidates> inFolds = new ConcurrentHashMap<>();

    /** {@code size} is the number of features that a label may keep: {@code each} of them, or else on average. */
    Budget(TuningTask task, LabelFitter fitter, int size, boolean each) {
        this.task = task;
        this.fitter = fitter;
        this.size = size;
        lasso = lassoForLists();
        List<Problem> problems = task.problems();
        List<LabelWeights> lists = task.job()
                .map(problems.size(), i -> list(problems.get(i), task.folds().whole()));
        List<Ranking> rankings = task.job().map(lists.size(), i -> lists.get(i).ranking(fitter.design));
        int[] own = each
                ? rankings.stream()
                        .mapToInt(list -> Math.min(size, list.size()))
                        .toArray()
                : spend(rankings, (long) size * problems.size());
        for (int i = 0; i < own.length; i++) {
            counts.put(problems.get(i).label(), own[i]);
            kept.put(
                    problems.get(i).label(),
                    lists.get(i).columnsOf(rankings.get(i).top(own[i]).columns(), fitter.design));
        }
    }

    /** The L1 penalty of the refit. */
    double lasso() {
        return RELAXATION * lasso;
    }

    /** In an inner fold a label keeps as many features as in the end, but chooses them anew. */
    @Override
    public Candidates of(Problem problem, InnerFold fold) {
        if (fold == task.folds().whole()) {
            return kept.get(problem.label());
        }
        List<Object> key = List.of(problem.label(), fold);
        if (!inFolds.containsKey(key)) {
            LabelWeights list = list(problem, fold);
            Ranking best = list.ranking(fitter.design).top(counts.get(problem.label()));
            inFolds.put(key, list.columnsOf(best.columns(), fitter.design));
        }
        return inFolds.get(key);
    }

    /** To macro F, a row of a rare label matters more. */
    @Override
    public double worth(Problem problem) {
        return task.goal() == TuningGoal.MACRO_F1 ? 1 / Math.sqrt(fitter.commonness(problem)) : 1;
    }

    private Candidates candidates(Problem problem, InnerFold fold) {
        return fitter.candidates(problem, fold, LEAST_CANDIDATES + (double) CANDIDATES_PER_PLACE * size);
    }

    private LabelWeights list(Problem problem, InnerFold fold) {
        return list(problem, fold, candidates(problem, fold), lasso);
    }

    private LabelWeights list(Problem problem, InnerFold fold, Candidates candidates, double penalty) {
        LabelSolver solver = fitter.solver(problem, fold, candidates);
        solver.solve(COST, Penalty.inFold(penalty, fold) / worth(problem), TOLERANCE);
        LabelWeights list = solver.solution(true);
        Arrays.setAll(
                list.gains(),
                place -> list.used().columns()[place] < fitter.design.keptWidth
                        ? Double.POSITIVE_INFINITY
                        : list.gains()[place] * worth(problem));
        return list;
    }

    /** The penalty under which the lists have their planned length, as a sample of the labels foretells it. */
    private double lassoForLists() {
        InnerFold whole = task.folds().whole();
        LabelSample sample = LabelSample.of(task.problems(), SAMPLED_LABELS);
        List<Candidates> candidates =
                task.job().map(sample.size(), i -> candidates(sample.problems().get(i), whole));
        double wanted = SURPLUS * size * task.problems().size();
        double step = 4;
        double before = 0;
        double penalty = candidates.stream()
                        .flatMapToDouble(own -> Arrays.stream(own.pulls()))
                        .map(Math::abs)
                        .max()
                        .orElse(0)
                / step;
        // Rows of small weight have small pulls, which the least penalty must not shut out.
        double least = LEAST_LASSO * Math.min(1, penalty);
        for (; penalty > least; penalty /= step) {
            double tried = penalty;
            List<Integer> sizes = task.job()
                    .map(sample.size(), i -> list(sample.problems().get(i), whole, candidates.get(i), tried)
                            .ranking(fitter.design)
                            .size());
            double length = IntStream.range(0, sample.size())
                    .mapToDouble(i -> sizes.get(i) * sample.standsFor().get(i))
                    .sum();
            if (length >= wanted) {
                return penalty * Math.pow(step, (length - wanted) / (length - before));
            }
            before = length;
            step = length < wanted / 4 ? 4 : 2;
        }
        return least;
    }

    /** How many features each list keeps: the {@code total} that gain most, and of equal ones the earlier label's. */
    private static int[] spend(List<Ranking> rankings, long total) {
        double[] gains = rankings.stream()
                .flatMapToDouble(ranking -> Arrays.stream(ranking.scores()))
                .sorted()
                .toArray();
        double cut = gains.length <= total ? Double.NEGATIVE_INFINITY : gains[(int) (gains.length - total - 1)];
        long ties = total - Arrays.stream(gains).filter(gain -> gain > cut).count();
        int[] counts = new int[rankings.size()];
        for (int i = 0; i < counts.length; i++) {
            for (double gain : rankings.get(i).scores()) {
                if (gain > cut || gain == cut && ties-- > 0) {
                    counts[i]++;
                }
            }
        }
        return counts;
    }
}
