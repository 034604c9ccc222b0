package mlfs.learning.tuning;

import java.util.Arrays;
import mlfs.data.Dataset;
import mlfs.data.RowSets;

/** How held-out rows turned out: their weight, and that of their positives, at each margin, in narrow bins. */
final class Outcomes {
    static final int BINS = 480;
    static final double BIN_WIDTH = 0.05;

    final double[] totals = new double[BINS];
    final double[] positives = new double[BINS];

    /** The outcomes of the given rising rows, or of all rows for null. {@code truth} may hold other rows too. */
    static Outcomes of(short[] bins, int[] rows, int[] truth, Dataset data) {
        Outcomes outcomes = new Outcomes();
        for (int i = 0; i < (rows == null ? bins.length : rows.length); i++) {
            int row = rows == null ? i : rows[i];
            if (bins[row] >= 0) {
                outcomes.totals[bins[row]] += data.weight(row);
            }
        }
        for (int row : rows == null ? truth : RowSets.intersection(truth, rows)) {
            if (bins[row] >= 0) {
                outcomes.positives[bins[row]] += data.weight(row);
            }
        }
        return outcomes;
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

    void add(Outcomes other) {
        for (int bin = 0; bin < BINS; bin++) {
            totals[bin] += other.totals[bin];
            positives[bin] += other.positives[bin];
        }
    }
}
