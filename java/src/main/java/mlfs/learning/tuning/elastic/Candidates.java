package mlfs.learning.tuning.elastic;

import java.util.Arrays;
import java.util.stream.IntStream;
import mlfs.common.Order;

/**
 * The columns that a label may use, with what each says about the label alone.
 *
 * @param scales the inverse of each column's penalty factor: its L1 penalty is divided by this, and its L2 penalty by
 *     the square
 * @param pulls the L1 penalty below which each weight would leave zero if it were alone, signed as that weight
 */
record Candidates(int[] columns, double[] scales, double[] pulls) {
    static final Candidates NONE = new Candidates(new int[0], new double[0], new double[0]);

    int size() {
        return columns.length;
    }

    Candidates keep(int[] places) {
        return new Candidates(
                IntStream.of(places).map(place -> columns[place]).toArray(), pick(scales, places), pick(pulls, places));
    }

    /** The places of those that would enter first. */
    int[] strongest(int count) {
        double[] sizes = new double[pulls.length];
        Arrays.setAll(sizes, place -> Math.abs(pulls[place]));
        return Order.highest(sizes, count);
    }

    static double[] pick(double[] values, int[] places) {
        double[] picked = new double[places.length];
        for (int i = 0; i < places.length; i++) {
            picked[i] = values[places[i]];
        }
        return picked;
    }
}
