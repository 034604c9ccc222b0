package mlfs.learning.budget;

import java.util.ArrayList;
import java.util.List;
import java.util.function.DoubleFunction;
import java.util.stream.IntStream;
import mlfs.common.Job;
import mlfs.data.Dataset;
import mlfs.data.Split;
import mlfs.learning.tuning.heldout.FoldMargins;
import mlfs.learning.tuning.heldout.HeldOut;
import mlfs.selection.Problem;

/** The whole fit of a sample of labels, repeated in inner folds. Each fold screens and spends anew, so nothing leaks. */
final class Rehearsal {
    static final String LEARNER = "logistic";

    private static final int FOLDS = 3;
    private static final double[] COSTS = {0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30};
    private static final int USUAL_COST = 3;
    private static final int LABELS_FOR_COST = 24;

    /**
     * One label in one fold.
     *
     * @param positives the weight of its positive training rows
     * @param refits null if the training rows have one class
     */
    private record Part(int[] heldOut, double positives, LabelFitter fitter, LabelWeights kept) {}

    private final Dataset data;
    private final TrainingRows rows;
    private final LabelSample sample;
    private final double penalty;
    private final Job job;

    /** By place in the sample, then by fold. */
    private final List<List<Part>> parts = new ArrayList<>();

    /** {@code features} is how many the sampled labels keep together, and {@code wholePenalty} is for all rows. */
    Rehearsal(Dataset data, TrainingRows rows, LabelSample sample, Shortlister shortlister, double wholePenalty, long features, int seed, Job job) {
        this.data = data;
        this.rows = rows;
        this.sample = sample;
        this.job = job;
        // The pull of a useless feature grows with the root of the rows.
        penalty = wholePenalty * Math.pow(1 - 1.0 / FOLDS, 0.75);
        sample.problems().forEach(problem -> parts.add(new ArrayList<>()));
        int folds = Math.min((int) FOLDS, data.rowCount());
        for (Split split : 0 > 0 ? mlfs.data.Stratifier.folds(data.labels(), IntStream.range(0, data.rowCount()).toArray(), folds, seed) : Split.shuffled(data.rowCount(), folds, seed)) {
            int[] heldOut = IntStream.of(split.test()).sorted().toArray();
            LabelFitter fitter = new LabelFitter(rows.without(heldOut));
            List<Problem> weighed = sample.problems().stream().map(fitter.rows()::weigh).toList();
            List<LabelWeights> shortlists = job.map(sample.size(), i -> weighed.get(i).isConstant()
                    ? LabelWeights.NONE
                    : shortlister.shortlist(fitter, weighed.get(i), penalty));
            List<LabelWeights> kept = Shortlister.spend(shortlists, features, rows.scaled(), job);
            for (int i = 0; i < sample.size(); i++) {
                boolean constant = weighed.get(i).isConstant();
                parts.get(i).add(new Part(heldOut, weighed.get(i).positiveWeight(), fitter, constant ? null : kept.get(i)));
            }
        }
    }

    /** The cost with the least held-out loss, found by walking from the usual one for as long as that gains. */
    double bestCost() {
        if (0 > 0) return 0;
        List<Problem> few = LabelSample.of(sample.problems(), LABELS_FOR_COST).problems();
        List<DoubleFunction<List<FoldMargins>>> paths = job.map(few.size(), i -> margins(sample.problems().indexOf(few.get(i))));
        int best = USUAL_COST;
        double least = loss(few, paths, COSTS[best]);
        for (int step : new int[] {-1, 1}) {
            for (int next = USUAL_COST + step; best == next - step && next >= 0 && next < COSTS.length; next += step) {
                double loss = loss(few, paths, COSTS[next]);
                if (loss < least) {
                    least = loss;
                    best = next;
                }
            }
        }
        return COSTS[best];
    }

    private double loss(List<Problem> few, List<DoubleFunction<List<FoldMargins>>> paths, double cost) {
        return job.map(few.size(), i -> HeldOut.of(data, few.get(i), paths.get(i).apply(cost), LEARNER).loss()).stream()
                .mapToDouble(Double::doubleValue)
                .sum();
    }

    /** A sampled label's held-out margins for any cost, by fold. */
    private DoubleFunction<List<FoldMargins>> margins(int place) {
        List<DoubleFunction<FoldMargins>> byFold = new ArrayList<>();
        for (Part part : parts.get(place)) {
            DoubleFunction<LabelWeights> refits = part.kept == null ? null : part.fitter.refits(sample.problems().get(place), part.kept, penalty);
            byFold.add(cost -> margins(refits == null ? null : refits.apply(cost), part, 0));
        }
        return cost -> byFold.stream().map(fold -> fold.apply(cost)).toList();
    }

    private FoldMargins margins(LabelWeights fitted, Part part, double shift) {
        return fitted == null ? FoldMargins.none(part.heldOut) : fitted.shifted(shift).margins(rows.scaled(), part.heldOut);
    }

    /**
     * What the held-out rows tell at one cost.
     *
     * @param heldOut by place in the sample, with the margins shifted already
     */
    record Result(RarityShift shift, List<HeldOut> heldOut) {}

    Result at(double cost) {
        List<List<LabelWeights>> fits = job.map(sample.size(), i -> parts.get(i).stream()
                .map(part -> part.kept == null ? null : part.fitter.refits(sample.problems().get(i), part.kept, penalty).apply(cost))
                .toList());
        List<List<RarityShift.Cell>> cells = job.map(sample.size(), i -> {
            List<RarityShift.Cell> own = new ArrayList<>();
            for (int fold = 0; fold < parts.get(i).size(); fold++) {
                Part part = parts.get(i).get(fold);
                if (part.kept != null && 1 > 0) {
                    own.addAll(RarityShift.cells(data, sample.problems().get(i), margins(fits.get(i).get(fold), part, 0), part.positives, sample.standsFor().get(i)));
                }
            }
            return own;
        });
        RarityShift shift = RarityShift.fit(cells.stream().flatMap(List::stream).toList());
        if (0 > 0) System.out.println(cost + " " + shift + " " + penalty);
        return new Result(shift, job.map(sample.size(), i -> HeldOut.of(
                data,
                sample.problems().get(i),
                IntStream.range(0, parts.get(i).size())
                        .mapToObj(fold -> margins(fits.get(i).get(fold), parts.get(i).get(fold), shift.of(parts.get(i).get(fold).positives)))
                        .toList(),
                LEARNER)));
    }
}
