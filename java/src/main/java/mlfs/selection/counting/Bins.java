package mlfs.selection.counting;

import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import mlfs.data.Column;
import mlfs.data.Dataset;

/**
 * Gives every feature few values without looking at a label, for methods that count pairs of features. Zero stays zero,
 * so that a sparse column stays sparse. The values below and above it are each cut into bins of equal weight, one for
 * each fifth of all the rows' weight that they begin.
 */
public final class Bins {
    private static final int MOST = 5;
    /** Keeps rounding from moving a cut that falls exactly between two values. */
    private static final double SLACK = 1e-9;

    private Bins() {}

    public static List<Column> of(Dataset data) {
        double weight =
                IntStream.range(0, data.rowCount()).mapToDouble(data::weight).sum();
        return IntStream.range(0, data.featureCount())
                .mapToObj(feature -> {
                    Column column = data.features().get(feature);
                    return column.isBinary() || !data.feature(feature).isNumeric()
                            ? column
                            : binned(column, data, weight);
                })
                .toList();
    }

    private static Column binned(Column column, Dataset data, double weight) {
        double[] distinct = CodedRows.distinct(column.values());
        int known = distinct.length - (Double.isNaN(distinct[distinct.length - 1]) ? 1 : 0);
        if (known + (column.size() < data.rowCount() ? 1 : 0) <= MOST) {
            return column;
        }
        int[] levels = DoubleStream.of(column.values())
                .mapToInt(value -> Arrays.binarySearch(distinct, value))
                .toArray();
        double[] weights = new double[distinct.length];
        for (int entry = 0; entry < levels.length; entry++) {
            weights[levels[entry]] += data.weight(column.rows()[entry]);
        }
        int belowZero =
                (int) DoubleStream.of(distinct).filter(value -> value < 0).count();
        double[] bins = distinct.clone();
        cut(weights, 0, belowZero, weight, -MOST, bins);
        cut(weights, belowZero, known, weight, 1, bins);
        return new Column(
                column.rows(),
                IntStream.of(levels).mapToDouble(level -> bins[level]).toArray());
    }

    /** Equal values share a bin: the one that the middle of their weight falls in. */
    private static void cut(double[] weights, int from, int to, double whole, int firstBin, double[] bins) {
        double side = Arrays.stream(weights, from, to).sum();
        double count = Math.max(1, Math.ceil(MOST * side / whole - SLACK));
        double before = 0;
        for (int level = from; level < to; level++) {
            double middle = side > 0 ? (before + weights[level] / 2) / side : 0;
            bins[level] = firstBin + Math.min(count - 1, Math.floor(count * middle + SLACK));
            before += weights[level];
        }
    }
}
