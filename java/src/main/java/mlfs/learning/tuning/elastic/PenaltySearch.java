package mlfs.learning.tuning.elastic;

import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.IntStream;
import mlfs.common.Parabola;
import mlfs.learning.tuning.InnerFold;
import mlfs.learning.tuning.LabelSample;
import mlfs.learning.tuning.TuningTask;
import mlfs.learning.tuning.X;
import mlfs.learning.tuning.heldout.FoldMargins;
import mlfs.learning.tuning.heldout.HeldOut;
import mlfs.learning.tuning.heldout.TunedDecisions;
import mlfs.selection.Problem;

/**
 * Finds the penalties that all labels share, by the held-out loss of a sample of them. It interpolates between the
 * values that it has tried, so that a small change in the data makes a small change in the model.
 */
final class PenaltySearch {
    private final int SAMPLED_LABELS = (int) X.d("sample", 12);

    /** Most nodes of a hierarchy have few rows, so that each tells less and costs less. */
    private static final int SAMPLED_NODES = 48;

    /** Further folds are left out once so many positive rows of the sample are held out. */
    private final double ENOUGH_POSITIVES = X.d("enough", 2000);

    private static final double STEP = 3;
    private static final double LEAST_COST = 1e-5;
    private static final double MOST_COST = 100;
    private final double TOLERANCE = X.d("tol", 0.01);

    /** The best C, and the loss there in nats. */
    record Found(double cost, double loss) {}

    private final TuningTask task;
    private final LabelFitter fitter;
    private final Shortlists shortlists;
    private final LabelSample sample;
    private final List<InnerFold> folds;

    PenaltySearch(TuningTask task, LabelFitter fitter, Shortlists shortlists) {
        this.task = task;
        this.fitter = fitter;
        this.shortlists = shortlists;
        boolean nested = task.problems().stream().anyMatch(problem -> problem.rows() != null);
        sample = LabelSample.of(task.problems(), nested ? SAMPLED_NODES : SAMPLED_LABELS);
        List<InnerFold> parts = task.folds().parts();
        double positives = sample.problems().stream()
                .mapToInt(problem -> problem.positives().length)
                .sum();
        folds = parts.subList(0, (int) Math.min(parts.size(), Math.ceil(parts.size() * ENOUGH_POSITIVES / positives)));
    }

    /** Walks from {@code start} for as long as that gains. */
    Found bestCost(double start, double lasso) {
        TreeMap<Integer, Double> losses = new TreeMap<>();
        int[] steps = {-1, 0, 1};
        while (true) {
            int[] tried = steps;
            double[] found = losses(IntStream.of(tried)
                    .mapToObj(step -> new Penalty(start * Math.pow(STEP, step), lasso))
                    .toList());
            IntStream.range(0, tried.length).forEach(i -> losses.put(tried[i], found[i]));
            int best = losses.keySet().stream().reduce(0, (a, b) -> losses.get(b) < losses.get(a) ? b : a);
            double cost = start * Math.pow(STEP, best);
            Double below = losses.get(best - 1);
            Double above = losses.get(best + 1);
            if (below != null && above != null) {
                if (X.d("dbg", 0) > 0) System.out.println("   cost " + start + " " + losses);
                Parabola parabola = new Parabola(below, losses.get(best), above);
                return new Found(cost * Math.pow(STEP, parabola.lowestAt()), parabola.lowest());
            }
            double gain = (below == null ? above : below) - losses.get(best);
            if (cost < LEAST_COST || cost > MOST_COST || gain < noise(losses.get(best)) / 4) {
                return new Found(cost, losses.get(best));
            }
            steps = new int[] {below == null ? best - 1 : best + 1};
        }
    }

    /** The strongest L1 penalty, and so the smallest model, that is as good as the best within noise. */
    Penalty sparsest(Found ridge) {
        double first = X.d("firstLasso", 0.03);
        double rise = X.d("rise", 0.5);
        double best = ridge.loss;
        double before = ridge.loss;
        java.util.function.DoubleFunction<Penalty> at = step -> new Penalty(
                ridge.cost * Math.pow(1 + first * Math.pow(STEP, step) / X.d("knee", 0.3), rise),
                first * Math.pow(STEP, step));
        for (int from = 0; from < 12; from += 3) {
            double[] found = losses(IntStream.range(from, from + 3)
                    .mapToObj(step -> at.apply(step))
                    .toList());
            if (X.d("dbg", 0) > 0) System.out.println("   lasso " + ridge + " " + java.util.Arrays.toString(found));
            for (int i = 0; i < found.length; i++) {
                best = Math.min(best, found[i]);
                double bound = best + noise(best);
                if (found[i] > bound) {
                    return at.apply(from + i - (found[i] - bound) / (found[i] - before));
                }
                before = found[i];
            }
        }
        return at.apply(11);
    }

    /** A difference in loss that may well be chance, or is too small to matter. */
    static double noise(double loss) {
        return X.d("nats", TunedDecisions.EVIDENCE) + X.d("rel", 0.002) * loss;
    }

    /** Each penalty's held-out loss, in the nats of as many labels as were sampled. */
    private double[] losses(List<Penalty> penalties) {
        List<double[]> byLabel = task.job().map(sample.size(), i -> {
            Problem problem = sample.problems().get(i);
            return heldOut(problem, folds, penalties, "").stream()
                    .mapToDouble(HeldOut::loss)
                    .toArray();
        });
        double[] losses = new double[penalties.size()];
        double weighted = 0;
        double plain = 0;
        for (int i = 0; i < sample.size(); i++) {
            plain += sample.problems().get(i).positives().length;
            weighted += sample.problems().get(i).positives().length * weight(i);
        }
        for (int i = 0; i < sample.size(); i++) {
            for (int at = 0; at < losses.length; at++) {
                losses[at] += weight(i) * plain / weighted * byLabel.get(i)[at];
            }
        }
        return losses;
    }

    private double weight(int place) {
        return sample.standsFor().get(place);
    }

    /** A label's held-out margins under each penalty. A fit starts from that of the penalty before. */
    List<HeldOut> heldOut(Problem problem, List<InnerFold> among, List<Penalty> penalties, String learner) {
        List<List<FoldMargins>> margins = new ArrayList<>();
        penalties.forEach(penalty -> margins.add(new ArrayList<>()));
        for (InnerFold fold : among) {
            Problem weighed = fold.weigh(problem);
            DualSolver solver =
                    weighed.isConstant() ? null : fitter.solver(weighed, fold, shortlists.of(weighed, fold));
            for (int at = 0; at < penalties.size(); at++) {
                if (solver != null) {
                    solve(solver, problem, fold, penalties.get(at), TOLERANCE);
                }
                margins.get(at)
                        .add(
                                solver == null
                                        ? FoldMargins.none(fold.heldOut())
                                        : solver.solution(false).margins(fitter.design, fold.heldOut()));
            }
        }
        return margins.stream()
                .map(own -> HeldOut.of(task.data(), problem, own, learner))
                .toList();
    }

    /** A label's weights on all rows. */
    LabelWeights fit(Problem problem, Penalty penalty) {
        InnerFold whole = task.folds().whole();
        DualSolver solver = fitter.solver(problem, whole, shortlists.of(problem, whole));
        solve(solver, problem, whole, penalty, X.d("lastTol", 0.001));
        return solver.solution(true);
    }

    /** Siblings deep in a hierarchy are told apart by fewer rows, but by larger weights. */
    double cost(Problem problem, Penalty penalty) {
        return penalty.cost()
                * (problem.rows() == null
                        ? 1
                        : Math.pow((double) task.data().rowCount() / problem.rows().length, X.d("deep", 0.5)));
    }

    private void solve(DualSolver solver, Problem problem, InnerFold fold, Penalty penalty, double tolerance) {
        solver.solve(
                cost(problem, penalty), Penalty.inFold(penalty.lasso(), fold) / shortlists.worth(problem), tolerance);
    }
}
