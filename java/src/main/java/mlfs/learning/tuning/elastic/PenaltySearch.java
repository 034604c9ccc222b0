package mlfs.learning.tuning.elastic;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.TreeMap;
import java.util.function.DoubleFunction;
import java.util.stream.IntStream;
import mlfs.common.Parabola;
import mlfs.learning.tuning.InnerFold;
import mlfs.learning.tuning.LabelSample;
import mlfs.learning.tuning.TuningTask;
import mlfs.learning.tuning.heldout.FoldMargins;
import mlfs.learning.tuning.heldout.HeldOut;
import mlfs.learning.tuning.heldout.TunedDecisions;
import mlfs.selection.Problem;

/**
 * Finds the penalties that all labels share, by the held-out loss of a sample of them. It interpolates between the
 * values that it has tried, so that a small change in the data makes a small change in the model.
 */
final class PenaltySearch {
    private static final int SAMPLED_LABELS = 12;

    /** Most nodes of a hierarchy have few rows, so that each tells less and costs less. */
    private static final int SAMPLED_NODES = 48;

    /** Further folds are left out once so many positive rows of the sample are held out. */
    private static final double ENOUGH_POSITIVES = 2000;

    private static final double STEP = 3;
    private static final double LEAST_COST = 1e-5;
    private static final double MOST_COST = 100;
    private static final double FIRST_LASSO = 0.05;

    /** On a handful of rows every model is as good as the best within noise, and the empty one would win. */
    private static final double LASSO_PER_POSITIVE = 0.01;

    private static final int LASSO_STEPS = 12;
    private static final int STEPS_AT_ONCE = 3;

    /** This share of the loss is worth less than a thousandth in F. */
    private static final double NEGLIGIBLE_SHARE = 0.001;

    /** A lesser rise of the loss may be the solver's or the folds' noise, and does not end the search. */
    private static final double CLEAR_SHARE = 0.005;

    /** Loose in the inner folds, whose fits are only compared and thrown away. */
    private static final double TOLERANCE = 0.02;

    private static final double FINAL_TOLERANCE = 0.003;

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

    /** The smallest model that is as good as the best within noise: L1 rises until the loss does. */
    Penalty sparsest(Found ridge) {
        if (ridge.loss == 0) {
            return new Penalty(ridge.cost, 0);
        }
        double most = LASSO_PER_POSITIVE
                * sample.problems().stream()
                        .mapToDouble(Problem::positiveWeight)
                        .sum();
        DoubleFunction<Penalty> at =
                step -> new Penalty(ridge.cost, Math.min(most, FIRST_LASSO * Math.pow(STEP, step)));
        // The ridge stands one step before the first.
        List<Double> path = new ArrayList<>(List.of(ridge.loss));
        while (path.size() <= LASSO_STEPS && path.get(path.size() - 1) <= Collections.min(path) * (1 + CLEAR_SHARE)) {
            int from = path.size() - 1;
            Arrays.stream(losses(IntStream.range(from, from + STEPS_AT_ONCE)
                            .mapToObj(at::apply)
                            .toList()))
                    .forEach(path::add);
        }
        double bound = Collections.min(path) * (1 + NEGLIGIBLE_SHARE);
        int last = IntStream.range(0, path.size())
                .filter(place -> path.get(place) <= bound)
                .max()
                .orElse(0);
        if (last + 1 == path.size()) {
            return at.apply(last - 1);
        }
        // Beyond that point the loss soon rises steeply, so it stays half a step short.
        return at.apply(last - 1 + (bound - path.get(last)) / (path.get(last + 1) - path.get(last)) - 0.5);
    }

    /** A difference in loss that may well be chance, or is too small to matter. */
    static double noise(double loss) {
        return TunedDecisions.EVIDENCE + NEGLIGIBLE_SHARE * loss;
    }

    /** Each penalty's held-out loss, in the nats of as many labels as were sampled. */
    private double[] losses(List<Penalty> penalties) {
        List<double[]> byLabel = task.job().map(sample.size(), i -> {
            Problem problem = sample.problems().get(i);
            return margins(problem, folds, penalties).stream()
                    .mapToDouble(
                            own -> HeldOut.of(task.data(), problem, own, "").loss())
                    .toArray();
        });
        double sampled = 0;
        double all = 0;
        double[] losses = new double[penalties.size()];
        for (int i = 0; i < sample.size(); i++) {
            double labels = sample.standsFor().get(i);
            double[] own = byLabel.get(i);
            Arrays.setAll(losses, at -> losses[at] + labels * own[at]);
            sampled += sample.problems().get(i).positives().length;
            all += labels * sample.problems().get(i).positives().length;
        }
        double share = sampled / all;
        return Arrays.stream(losses).map(loss -> share * loss).toArray();
    }

    /** A label's held-out margins, by penalty and fold. A fit starts from that of the penalty before. */
    List<List<FoldMargins>> margins(Problem problem, List<InnerFold> among, List<Penalty> penalties) {
        List<List<FoldMargins>> margins = new ArrayList<>();
        penalties.forEach(penalty -> margins.add(new ArrayList<>()));
        for (InnerFold fold : among) {
            Problem weighed = fold.weigh(problem);
            if (fitter.names.standsAlone(weighed)) {
                FoldMargins named =
                        LabelWeights.ofName(fitter.names, weighed, fold).margins(fitter.design, fold.heldOut());
                margins.forEach(own -> own.add(named));
                continue;
            }
            LabelSolver solver =
                    weighed.isConstant() ? null : fitter.solver(weighed, fold, shortlists.of(weighed, fold));
            // A fold that holds out many positives has learnt a low rate, and would seem to rank them backwards.
            double rateShift = fitter.usualBias(problem) - fitter.usualBias(weighed);
            for (int at = 0; at < penalties.size(); at++) {
                FoldMargins own = FoldMargins.none(fold.heldOut());
                if (solver != null) {
                    solve(solver, problem, fold, penalties.get(at), TOLERANCE);
                    own = solver.solution(false).shifted(rateShift).margins(fitter.design, fold.heldOut());
                }
                margins.get(at).add(own);
            }
        }
        return margins;
    }

    /** A label's weights on all rows. */
    LabelWeights fit(Problem problem, Penalty penalty) {
        InnerFold whole = task.folds().whole();
        if (fitter.names.standsAlone(problem)) {
            return LabelWeights.ofName(fitter.names, problem, whole);
        }
        LabelSolver solver = fitter.solver(problem, whole, shortlists.of(problem, whole));
        solve(solver, problem, whole, penalty, FINAL_TOLERANCE);
        return solver.solution(true);
    }

    private void solve(LabelSolver solver, Problem problem, InnerFold fold, Penalty penalty, double tolerance) {
        solver.solve(penalty.cost(), Penalty.inFold(penalty.lasso(), fold) / shortlists.worth(problem), tolerance);
    }
}
