package mlfs.learning.tuning.panel;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import mlfs.common.Order;
import mlfs.data.RowSets;

/** Finds columns of a narrow table that tell only together, by the products of their standardised cells. */
final class Pairs {
    private static final int MOST_COLUMNS = 100;
    private static final int MOST_SCREENED_ROWS = 5000;
    private static final int OFFERED = 40;

    /** The product of near-copies is the square of one, which is no reason to measure both. */
    private static final double MOST_CORRELATION = 0.9;

    /** {@code among} is the number of pairs that were tried. */
    record Pair(int[] columns, Regressor product, int among) {}

    private Pairs() {}

    /** The pairs whose products tell most alone; none if there are too many columns to try all. */
    static List<Pair> best(EncodedColumns encoded, Targets targets) {
        int[] columns =
                IntStream.range(0, encoded.size()).filter(encoded::isOneFeature).toArray();
        if (columns.length > MOST_COLUMNS) {
            return List.of();
        }
        int[] all = RowSets.all(targets.weights.length);
        int count = Math.min(all.length, MOST_SCREENED_ROWS);
        int[] rows = IntStream.range(0, count)
                .map(i -> (int) ((long) i * all.length / count))
                .toArray();
        List<float[]> cells = IntStream.of(columns)
                .mapToObj(column -> standardised(encoded.first(column), rows, all.length))
                .toList();
        List<int[]> pairs = new ArrayList<>();
        double[] gains = new double[columns.length * (columns.length - 1) / 2];
        double[] products = new double[targets.size()];
        double[] even = new double[all.length];
        Arrays.fill(even, 1.0 / count);
        for (int second = 0; second < columns.length; second++) {
            for (int first = 0; first < second; first++) {
                Regressor product = product(rows, cells.get(first), cells.get(second));
                double square = targets.multiply(product, products);
                if (Math.abs(product.dot(even)) < MOST_CORRELATION) {
                    gains[pairs.size()] =
                            LeastSquares.square(products, products.length) / (square + LeastSquares.RIDGE);
                }
                pairs.add(new int[] {columns[first], columns[second]});
            }
        }
        return IntStream.of(Order.highest(gains, OFFERED))
                .filter(place -> gains[place] > 0)
                .mapToObj(pairs::get)
                .map(pair -> new Pair(
                        pair,
                        product(
                                all,
                                standardised(encoded.first(pair[0]), all, all.length),
                                standardised(encoded.first(pair[1]), all, all.length)),
                        gains.length))
                .toList();
    }

    private static float[] standardised(Regressor regressor, int[] rows, int rowCount) {
        double[] byRow = new double[rowCount];
        for (int entry = 0; entry < regressor.rows().length; entry++) {
            byRow[regressor.rows()[entry]] = regressor.value(entry);
        }
        double mean = Arrays.stream(byRow).sum() / rowCount;
        double variance = LeastSquares.square(byRow, rowCount) / rowCount - mean * mean;
        float[] cells = new float[rows.length];
        for (int place = 0; variance > 0 && place < rows.length; place++) {
            cells[place] = (float) ((byRow[rows[place]] - mean) / Math.sqrt(variance));
        }
        return cells;
    }

    private static Regressor product(int[] rows, float[] first, float[] second) {
        float[] values = new float[rows.length];
        for (int place = 0; place < values.length; place++) {
            values[place] = first[place] * second[place];
        }
        return new Regressor(rows, values);
    }
}
