package mlfs.learning.linear;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import mlfs.data.Column;
import mlfs.data.Dataset;
import mlfs.data.Feature;
import org.apache.commons.statistics.distribution.NormalDistribution;

/**
 * Lets a linear model follow a curve of each dense numeric feature. The feature becomes three smooth shapes of its
 * rank: a rise, a bow and a wave. All are straight between the same knots, so their weighted sum is one broken line.
 */
public final class Bends {
    private static final double[] KNOT_RANKS = {0.01, 0.05, 0.15, 0.3, 0.5, 0.7, 0.85, 0.95, 0.99};

    /** Each shape's factor on C: the more it turns, the more evidence it needs. */
    private static final double[] FREEDOMS = {1, 0.25, 0.0625};

    /** Keeps every shape above zero, so that its column is dense and gets standardised. */
    private static final double RAISED = 10;

    private static final NormalDistribution NORMAL = NormalDistribution.of(0, 1);

    /** One feature's knots, and each shape's values at them. */
    private record Curve(double[] knots, double[][] shapes) {}

    /** By feature; null for one that stays straight. */
    private final Curve[] curves;

    private Bends(Curve[] curves) {
        this.curves = curves;
    }

    /** The bends of these training rows, or null if no feature can bend. The labels play no part. */
    public static Bends of(Dataset data) {
        Curve[] curves = new Curve[data.featureCount()];
        Arrays.setAll(
                curves,
                feature -> canBend(data, feature) ? curve(data.features().get(feature), data.rowCount()) : null);
        return Arrays.stream(curves).allMatch(curve -> curve == null) ? null : new Bends(curves);
    }

    private static boolean canBend(Dataset data, int feature) {
        Column column = data.features().get(feature);
        return data.feature(feature).isNumeric() && !column.isBinary() && 2L * column.size() > data.rowCount();
    }

    private static Curve curve(Column column, int rowCount) {
        double[] cells = DoubleStream.of(Arrays.copyOf(column.values(), rowCount))
                .filter(cell -> !Double.isNaN(cell))
                .sorted()
                .toArray();
        if (cells.length == 0 || !Double.isFinite(cells[cells.length - 1] - cells[0])) {
            return null;
        }
        double[] knots = DoubleStream.of(KNOT_RANKS)
                .map(rank -> cells[(int) (rank * cells.length)] + 0.0)
                .distinct()
                .toArray();
        if (knots.length < FREEDOMS.length) {
            return null;
        }
        double[][] shapes = new double[FREEDOMS.length][knots.length];
        for (int knot = 0, below = 0, upTo = 0; knot < knots.length; knot++) {
            while (cells[below] < knots[knot]) {
                below++;
            }
            while (upTo < cells.length && cells[upTo] <= knots[knot]) {
                upTo++;
            }
            double rank = (below + upTo) / 2.0 / cells.length;
            double centred = 2 * rank - 1;
            double score = NORMAL.inverseCumulativeProbability(rank);
            shapes[0][knot] = RAISED + score;
            shapes[1][knot] = RAISED + Math.abs(score);
            shapes[2][knot] = RAISED + centred * (centred * centred - 0.6);
        }
        return new Curve(knots, shapes);
    }

    /** The bends of only the given features, in that order. */
    public Bends keeping(int[] features) {
        return new Bends(
                IntStream.of(features).mapToObj(feature -> curves[feature]).toArray(Curve[]::new));
    }

    /** The rows with a column for each shape in place of each feature that bends. */
    public Dataset expand(Dataset data) {
        List<Feature> features = new ArrayList<>();
        List<Column> columns = new ArrayList<>();
        int[] allRows = IntStream.range(0, data.rowCount()).toArray();
        for (int place = 0; place < curves.length; place++) {
            Column column = data.features().get(place);
            if (curves[place] == null) {
                features.add(data.feature(place));
                columns.add(column);
                continue;
            }
            for (double[] cells : shapesOf(column, curves[place], data.rowCount())) {
                features.add(data.feature(place));
                columns.add(new Column(allRows, cells));
            }
        }
        return data.withFeatures(features, columns);
    }

    /** By shape and row. A missing cell stays missing. */
    private static double[][] shapesOf(Column column, Curve curve, int rowCount) {
        double[] knots = curve.knots;
        double[][] cells = new double[FREEDOMS.length][rowCount];
        for (int row = 0, entry = 0; row < rowCount; row++) {
            double cell = entry < column.size() && column.rows()[entry] == row ? column.value(entry++) : 0;
            int below = 0;
            for (int knot = 1; knot < knots.length - 1; knot++) {
                below += cell > knots[knot] ? 1 : 0;
            }
            double share = Math.max(0, Math.min(1, (cell - knots[below]) / (knots[below + 1] - knots[below])));
            for (int shape = 0; shape < cells.length; shape++) {
                double[] values = curve.shapes[shape];
                cells[shape][row] = values[below] + share * (values[below + 1] - values[below]);
            }
        }
        return cells;
    }

    /** Factors on C for the columns of {@link #expand}, given those for the features. */
    public double[] expand(double[] factors) {
        return IntStream.range(0, curves.length)
                .boxed()
                .flatMapToDouble(place -> Arrays.stream(FREEDOMS, 0, curves[place] == null ? 1 : FREEDOMS.length)
                        .map(freedom -> freedom * factors[place]))
                .toArray();
    }

    /** The model of the features that equals one of the columns of {@link #expand}. */
    public LinearModel fold(LinearModel expanded) {
        double[][] weights = new double[curves.length][];
        double[][] knots = new double[curves.length][];
        double[] missing = new double[curves.length];
        for (int place = 0, at = 0; place < curves.length; place++) {
            Curve curve = curves[place];
            if (curve == null) {
                weights[place] = expanded.weights()[at];
                missing[place] = expanded.missing()[at++];
                continue;
            }
            knots[place] = curve.knots;
            weights[place] = new double[curve.knots.length];
            for (double[] shape : curve.shapes) {
                for (int knot = 0; knot < shape.length; knot++) {
                    weights[place][knot] += expanded.weights()[at][0] * shape[knot];
                }
                missing[place] += expanded.missing()[at++];
            }
        }
        return LinearModel.bent(expanded.bias(), weights, missing, knots);
    }
}
