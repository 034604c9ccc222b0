package mlfs.learning.tuning.heldout;

import java.util.Arrays;
import java.util.function.IntPredicate;

/** How held-out rows turned out: their weight, and that of their positives, at each margin, in narrow bins. */
final class Outcomes {
    static final int BINS = 480;
    static final double BIN_WIDTH = 0.05;

    final double[] totals = new double[BINS];
    final double[] positives = new double[BINS];

    /** Adds those of a group's rows that {@code taken} accepts. */
    void add(HeldOut.Group group, IntPredicate taken) {
        for (int entry = 0; entry < group.rows().length; entry++) {
            if (taken.test(group.rows()[entry])) {
                int bin = bin(group.margins()[entry]);
                totals[bin] += group.weights()[entry];
                positives[bin] += group.positive() ? group.weights()[entry] : 0;
            }
        }
    }

    /** The bin of a margin. A margin of 0 starts a bin. */
    static int bin(double margin) {
        return (int) Math.max(0, Math.min(BINS - 1, Math.floor(margin / BIN_WIDTH) + BINS / 2));
    }

    static double lowerEdge(int bin) {
        return (bin - BINS / 2) * BIN_WIDTH;
    }

    static double centre(int bin) {
        return lowerEdge(bin) + BIN_WIDTH / 2;
    }

    /** The sum of {@code totals} or {@code positives} from a bin upwards. */
    static double from(double[] weights, int bin) {
        return Arrays.stream(weights, bin, BINS).sum();
    }

    /**
     * These outcomes at the margins that a line gives them. Below the probability {@code likely} their weight fades.
     */
    Outcomes calibrated(Calibration line, double likely) {
        Outcomes moved = new Outcomes();
        for (int bin = 0; bin < BINS; bin++) {
            if (totals[bin] > 0) {
                int target = bin(line.slope() * centre(bin) + line.intercept());
                double share = Math.min(1, line.probability(bin) / likely);
                moved.totals[target] += share * totals[bin];
                moved.positives[target] += share * positives[bin];
            }
        }
        return moved;
    }

    void add(Outcomes other) {
        for (int bin = 0; bin < BINS; bin++) {
            totals[bin] += other.totals[bin];
            positives[bin] += other.positives[bin];
        }
    }
}
