package mlfs.learning.tuning.heldout;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import mlfs.common.Job;
import mlfs.data.Dataset;
import mlfs.data.Hierarchy;
import mlfs.learning.tuning.TuningGoal;
import mlfs.selection.Problem;

/**
 * Chooses each label's threshold from its held-out margins. F is best when a row is taken from a true probability of
 * half the best F (Lipton, Elkan and Naryanaswamy): one level for all labels for micro F, a level for each for macro F.
 * So the calibrated margins are cut at that level. Cutting at a label's best observed F would overfit the rare ones.
 */
final class ThresholdSearch {
    /** Micro F and its level depend on each other, and settle in a few rounds. */
    private static final int ROUNDS = 3;

    /** With no hit at all, a level of 0 would take every row. */
    private static final double LEAST_F = 1e-2;

    private final Dataset data;
    private final Hierarchy hierarchy;
    private final List<HeldOut> labels;
    private final List<Calibration> calibrations;

    /** By label, the margin from which it is predicted. */
    private final double[] cuts;

    private double macroF;

    /** A constant label's entries are null. */
    ThresholdSearch(Dataset data, Hierarchy hierarchy, List<HeldOut> labels, List<Calibration> calibrations) {
        this.data = data;
        this.hierarchy = hierarchy;
        this.labels = labels;
        this.calibrations = calibrations;
        cuts = new double[labels.size()];
    }

    /**
     * Cuts all labels, and returns their held-out macro F if that is the goal, and else their micro F. It is NaN if no
     * fold could fit any label.
     */
    double choose(TuningGoal goal, Job job) {
        if (labels.stream().allMatch(label -> label == null || label.groups.isEmpty())) {
            // With nothing to go by, the models' own one half stands.
            return Double.NaN;
        }
        double microF = 0.5;
        for (int round = 0; round < (goal == TuningGoal.MACRO_F1 ? 1 : ROUNDS + 1); round++) {
            job.checkCancelled();
            microF = cutTopDown(goal, Math.max(LEAST_F, microF));
        }
        if (microF == 0) {
            // No level found anything, and the lowest would give every row every label.
            cutTopDown(TuningGoal.MICRO_F1, 1);
        }
        return goal == TuningGoal.MACRO_F1 ? macroF : microF;
    }

    /** By label, the calibrated probability from which it is predicted. */
    double[] probabilities() {
        return IntStream.range(0, cuts.length)
                .mapToDouble(label -> labels.get(label) == null
                        ? 0.5
                        : calibrations.get(label).probability(cuts[label]))
                .toArray();
    }

    /** Cuts every label on the held-out rows that its parents' cuts let through, and returns the micro F of that. */
    private double cutTopDown(TuningGoal goal, double microF) {
        // For a parent, the rows in which it is predicted; null for all rows.
        BitSet[] predicted = new BitSet[labels.size()];
        Tally tally = new Tally();
        for (int label : hierarchy.topDown()) {
            BitSet rows = predictedByAll(hierarchy.parents(label), predicted);
            IntPredicate reached = rows == null ? row -> true : rows::get;
            HeldOut heldOut = labels.get(label);
            if (heldOut == null) {
                int[] truth = data.labels().get(label).presentRows();
                int[] taken = truth.length == 0 || rows == null
                        ? truth
                        : rows.stream().toArray();
                predicted[label] = truth.length == 0 ? new BitSet(0) : rows;
                tally.add(
                        Problem.weightOf(
                                data, IntStream.of(truth).filter(reached).toArray()),
                        Problem.weightOf(data, taken) + Problem.weightOf(data, truth),
                        1);
                continue;
            }
            if (heldOut.groups.isEmpty()) {
                cuts[label] = calibrations.get(label).marginAt(microF / 2);
                predicted[label] = rows;
                tally.add(0, heldOut.positiveWeight, heldOut.standsFor);
                continue;
            }
            Outcomes outcomes = heldOut.outcomes(reached);
            // A parent's mistakes let in rows unlike those that the label's calibration is for.
            Calibration calibration = hierarchy.parents(label).length == 0
                    ? calibrations.get(label)
                    : Calibration.fit(outcomes, calibrations.get(label));
            double bestF =
                    goal == TuningGoal.MACRO_F1 ? expectedBestF(outcomes, calibration, heldOut.positiveWeight) : microF;
            cuts[label] = calibration.marginAt(bestF / 2);
            if (hierarchy.children(label).length > 0) {
                predicted[label] = heldOut.rowsFrom(cuts[label], reached);
            }
            tally.add(
                    Outcomes.from(outcomes.positives, cuts[label]),
                    Outcomes.from(outcomes.totals, cuts[label]) + heldOut.positiveWeight,
                    heldOut.standsFor);
        }
        macroF = tally.labels > 0 ? tally.sumOfF / tally.labels : 0;
        return tally.claimed > 0 ? 2 * tally.hits / tally.claimed : microF;
    }

    private static final class Tally {
        private double hits;
        private double claimed;
        private double sumOfF;
        private double labels;

        /** {@code ownClaimed} is the weight of the predicted rows plus that of the true ones. */
        void add(double ownHits, double ownClaimed, double standsFor) {
            hits += standsFor * ownHits;
            claimed += standsFor * ownClaimed;
            if (ownClaimed > 0) {
                sumOfF += standsFor * 2 * ownHits / ownClaimed;
                labels += standsFor;
            }
        }
    }

    private static BitSet predictedByAll(int[] parents, BitSet[] predicted) {
        BitSet rows = null;
        for (int parent : parents) {
            if (rows == null) {
                rows = predicted[parent];
            } else if (predicted[parent] != null) {
                rows = (BitSet) rows.clone();
                rows.and(predicted[parent]);
            }
        }
        return rows;
    }

    /** The best F that any cut promises if the calibration is right. Positives that no cut can reach count too. */
    private static double expectedBestF(Outcomes outcomes, Calibration calibration, double allPositives) {
        double[] expected = new double[Outcomes.BINS];
        Arrays.setAll(
                expected,
                bin -> outcomes.totals[bin] == 0
                        ? 0
                        : outcomes.totals[bin] * calibration.probability(Outcomes.centre(bin)));
        double positives = Arrays.stream(expected).sum()
                + Math.max(0, allPositives - Arrays.stream(outcomes.positives).sum());
        double hits = 0;
        double taken = 0;
        double best = 0;
        for (int bin = Outcomes.BINS - 1; bin >= 0; bin--) {
            hits += expected[bin];
            taken += outcomes.totals[bin];
            best = Math.max(best, 2 * hits / (taken + positives));
        }
        // Without a held-out row there is nothing to go by, and the model's own 0.5 stands.
        return best > 0 ? best : 1;
    }
}
