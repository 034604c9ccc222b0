package mlfs.learning.budget;

import java.util.ArrayList;
import java.util.List;
import java.util.function.DoubleFunction;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import mlfs.common.Job;
import mlfs.data.Dataset;
import mlfs.data.Split;
import mlfs.learning.tuning.heldout.FoldMargins;
import mlfs.learning.tuning.heldout.HeldOut;
import mlfs.selection.Problem;

/**
 * The whole fit of a sample of labels, repeated in inner folds. Each fold screens and spends anew, so nothing leaks.
 */
final class Rehearsal {
    static final String LEARNER = "logistic";

    private static final int FOLDS = 3;

    /** A useful feature's pull grows with the rows, and a useless one's with their root. A penalty lies between. */
    private static final double FOLD_PENALTY = Math.pow(1 - 1.0 / FOLDS, 0.75);

    private static final double[] COSTS = {0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30};
    private static final int USUAL_COST = 3;
    private static final int LABELS_FOR_COST = 24;

    /**
     * What the held-out rows tell.
     *
     * @param heldOut by place in the sample, at that cost and with that shift
     */
    record Result(double cost, RarityShift shift, List<HeldOut> heldOut) {}

    /** One label in one fold, with its problem as the fold's training rows weigh it. */
    private record Part(Problem problem, LabelWeights kept, LabelFitter fitter, int[] heldOut) {
        FoldMargins margins(LabelWeights fitted) {
            return problem.isConstant()
                    ? FoldMargins.none(heldOut)
                    : fitted.margins(fitter.rows().scaled(), heldOut);
        }
    }

    private final Dataset data;
    private final LabelSample sample;
    private final double penalty;
    private final Job job;

    /** By place in the sample, then by fold. */
    private final List<List<Part>> parts = new ArrayList<>();

    /** {@code wholePenalty} is the one for all rows. */
    Rehearsal(Dataset data, LabelSample sample, double wholePenalty, Job job) {
        this.data = data;
        this.sample = sample;
        this.penalty = FOLD_PENALTY * wholePenalty;
        this.job = job;
        sample.problems().forEach(problem -> parts.add(new ArrayList<>()));
    }

    /** Runs it once, with the sampled labels keeping so many {@code features} together. */
    Result run(LabelFitter whole, long features, int seed) {
        // Not stratified: a rare label must meet held-out positives just as often as it will meet new ones.
        for (Split split : Split.shuffled(data.rowCount(), Math.min(FOLDS, data.rowCount()), seed)) {
            int[] heldOut = IntStream.of(split.test()).sorted().toArray();
            LabelFitter fitter = new LabelFitter(whole.rows().without(heldOut), whole.plan());
            List<Problem> own =
                    sample.problems().stream().map(fitter.rows()::weigh).toList();
            List<LabelWeights> shortlists = job.map(
                    own.size(),
                    i -> own.get(i).isConstant() ? LabelWeights.NONE : fitter.shortlist(own.get(i), penalty));
            List<LabelWeights> kept =
                    Allocation.spend(shortlists, features, fitter.rows().scaled(), job);
            for (int i = 0; i < own.size(); i++) {
                parts.get(i).add(new Part(own.get(i), kept.get(i), fitter, heldOut));
            }
        }
        double cost = bestCost();
        List<List<LabelWeights>> fits = job.map(sample.size(), i -> refits(i).apply(cost));
        RarityShift shift = RarityShift.fit(job.map(sample.size(), i -> cells(i, fits.get(i))).stream()
                .flatMap(List::stream)
                .toList());
        return new Result(cost, shift, job.map(sample.size(), i -> heldOut(i, fits.get(i), shift)));
    }

    /** The cost with the least held-out loss, found by walking from the usual one for as long as that gains. */
    private double bestCost() {
        int[] few = LabelSample.of(sample.problems(), LABELS_FOR_COST).problems().stream()
                .mapToInt(sample.problems()::indexOf)
                .toArray();
        List<DoubleFunction<List<LabelWeights>>> paths = job.map(few.length, i -> refits(few[i]));
        IntToDoubleFunction losses =
                step -> job
                        .map(few.length, i -> heldOut(few[i], paths.get(i).apply(COSTS[step]), RarityShift.NONE)
                                .loss())
                        .stream()
                        .mapToDouble(Double::doubleValue)
                        .sum();
        int best = USUAL_COST;
        double least = losses.applyAsDouble(best);
        for (int step : new int[] {-1, 1}) {
            for (int next = USUAL_COST + step; best == next - step && next >= 0 && next < COSTS.length; next += step) {
                double loss = losses.applyAsDouble(next);
                if (loss < least) {
                    least = loss;
                    best = next;
                }
            }
        }
        return COSTS[best];
    }

    /** A sampled label's weights in each fold, for any cost. */
    private DoubleFunction<List<LabelWeights>> refits(int place) {
        List<DoubleFunction<LabelWeights>> byFold = new ArrayList<>();
        for (Part part : parts.get(place)) {
            byFold.add(
                    part.problem.isConstant()
                            ? cost -> part.kept
                            : part.fitter.refits(part.problem, part.kept, penalty));
        }
        return cost -> byFold.stream().map(fold -> fold.apply(cost)).toList();
    }

    private List<RarityShift.Cell> cells(int place, List<LabelWeights> fits) {
        List<RarityShift.Cell> cells = new ArrayList<>();
        for (int fold = 0; fold < fits.size(); fold++) {
            Part part = parts.get(place).get(fold);
            if (!part.problem.isConstant()) {
                cells.addAll(RarityShift.cells(
                        data,
                        part.problem,
                        part.margins(fits.get(fold)),
                        sample.standsFor().get(place)));
            }
        }
        return cells;
    }

    private HeldOut heldOut(int place, List<LabelWeights> fits, RarityShift shift) {
        List<FoldMargins> folds = new ArrayList<>();
        for (int fold = 0; fold < fits.size(); fold++) {
            Part part = parts.get(place).get(fold);
            folds.add(part.margins(fits.get(fold).shifted(shift.of(part.problem))));
        }
        return HeldOut.of(data, sample.problems().get(place), folds, LEARNER);
    }
}
