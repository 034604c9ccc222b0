package mlfs.data.encoding;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import mlfs.data.Column;
import org.apache.commons.statistics.distribution.NormalDistribution;

/**
 * The spline basis of a measurement: a rise, a bow and a wave in its rank, each standardised. They share their knots,
 * so their weighted sum is one linear spline. The labels play no part.
 */
final class Splines {
    private static final double[] KNOT_RANKS = {0.01, 0.05, 0.15, 0.3, 0.5, 0.7, 0.85, 0.95, 0.99};
    private static final int SHAPES = 3;

    /** More rows would hardly move a knot, and sorting them would take longer than a fit. */
    private static final int MOST_SORTED = 5000;

    private static final NormalDistribution NORMAL = NormalDistribution.of(0, 1);

    private Splines() {}

    /** Empty if the cells have too few distinct values. */
    static List<Basis> of(int feature, Column column, int rowCount) {
        double[] all = column.dense(rowCount);
        int count = Math.min(rowCount, MOST_SORTED);
        double[] cells = IntStream.range(0, count)
                .mapToDouble(i -> all[(int) ((long) i * rowCount / count)] + 0.0)
                .filter(cell -> !Double.isNaN(cell))
                .sorted()
                .toArray();
        if (cells.length == 0 || !Double.isFinite(cells[cells.length - 1] - cells[0])) {
            return List.of();
        }
        double[] knots = DoubleStream.of(KNOT_RANKS)
                .map(rank -> cells[(int) (rank * cells.length)])
                .distinct()
                .toArray();
        List<Basis> bases = new ArrayList<>();
        if (knots.length >= SHAPES) {
            for (double[] shape : shapes(knots, cells)) {
                bases.add(new Basis.Spline(feature, knots, standardised(shape, knots, cells), bases.size()));
            }
        }
        return bases;
    }

    private static double[][] shapes(double[] knots, double[] cells) {
        double[][] shapes = new double[SHAPES][knots.length];
        for (int knot = 0, below = 0, upTo = 0; knot < knots.length; knot++) {
            while (cells[below] < knots[knot]) {
                below++;
            }
            while (upTo < cells.length && cells[upTo] <= knots[knot]) {
                upTo++;
            }
            double rank = (below + upTo) / 2.0 / cells.length;
            double centred = 2 * rank - 1;
            shapes[0][knot] = NORMAL.inverseCumulativeProbability(rank);
            shapes[1][knot] = Math.abs(shapes[0][knot]);
            shapes[2][knot] = centred * (centred * centred - 0.6);
        }
        return shapes;
    }

    private static double[] standardised(double[] shape, double[] knots, double[] cells) {
        double sum = 0;
        double squares = 0;
        for (double cell : cells) {
            double value = Basis.Spline.interpolate(knots, shape, cell);
            sum += value;
            squares += value * value;
        }
        double mean = sum / cells.length;
        double deviation = Math.sqrt(Math.max(1e-12, squares / cells.length - mean * mean));
        return Arrays.stream(shape).map(value -> (value - mean) / deviation).toArray();
    }
}
