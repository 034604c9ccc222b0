package mlfs.learning.tuning.heldout;

import java.util.function.IntPredicate;

/**
 * How held-out rows turned out: their weight, and that of their positives, at each margin, in narrow bins. A row is
 * shared between the two nearest bins, so that nothing jumps when its margin moves a little.
 */
final class Outcomes {
    static final int BINS = 480;
    private static final double BIN_WIDTH = 0.05;

    /** Margins beyond this count as this. */
    static final double WIDEST_MARGIN = BINS / 2 * BIN_WIDTH;

    final double[] totals = new double[BINS];
    final double[] positives = new double[BINS];

    /** Adds those of a group's rows that {@code taken} accepts. */
    void add(HeldOut.Group group, IntPredicate taken) {
        for (int entry = 0; entry < group.rows().length; entry++) {
            if (taken.test(group.rows()[entry])) {
                double weight = group.weights()[entry];
                add(group.margins()[entry], weight, group.positive() ? weight : 0);
            }
        }
    }

    void add(double margin, double total, double positive) {
        double place = Math.max(0, Math.min(BINS - 1, margin / BIN_WIDTH + BINS / 2));
        int below = Math.min(BINS - 2, (int) place);
        double share = place - below;
        totals[below] += (1 - share) * total;
        positives[below] += (1 - share) * positive;
        totals[below + 1] += share * total;
        positives[below + 1] += share * positive;
    }

    void add(Outcomes other, double times) {
        for (int bin = 0; bin < BINS; bin++) {
            totals[bin] += times * other.totals[bin];
            positives[bin] += times * other.positives[bin];
        }
    }

    /** The bin that is nearest to a margin. */
    static int bin(double margin) {
        return (int) Math.max(0, Math.min(BINS - 1, Math.rint(margin / BIN_WIDTH) + BINS / 2));
    }

    static double centre(int bin) {
        return (bin - BINS / 2) * BIN_WIDTH;
    }

    /** The sum of {@code totals} or {@code positives} from a margin upwards. */
    static double from(double[] weights, double margin) {
        double sum = 0;
        for (int bin = bin(margin); bin < BINS; bin++) {
            sum += weights[bin] * Math.max(0, Math.min(1, (centre(bin) - margin) / BIN_WIDTH + 0.5));
        }
        return sum;
    }

    /**
     * These outcomes at the margins that a line gives them. Below the probability {@code likely} their weight fades.
     */
    Outcomes calibrated(Calibration line, double likely) {
        Outcomes moved = new Outcomes();
        for (int bin = 0; bin < BINS; bin++) {
            if (totals[bin] > 0) {
                double share = Math.min(1, line.probability(centre(bin)) / likely);
                moved.add(line.logOdds(centre(bin)), share * totals[bin], share * positives[bin]);
            }
        }
        return moved;
    }
}
