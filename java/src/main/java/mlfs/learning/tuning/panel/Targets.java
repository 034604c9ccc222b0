package mlfs.learning.tuning.panel;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import mlfs.data.Column;
import mlfs.data.Dataset;
import mlfs.data.SparseRows;
import mlfs.learning.tuning.InnerFold;
import mlfs.learning.tuning.LabelSample;
import mlfs.learning.tuning.TuningGoal;

/**
 * The labels of one fold as centred numbers, each scaled by what its errors are worth. An unknown cell is the mean. A
 * node of a hierarchy is judged on all rows, as its predictions are.
 */
final class Targets {
    /** To macro F an error is worth the inverse of its label's rows. So many more keep chance from leading. */
    private static final double PRIOR_ROWS = 10;

    /** By label, the sum of its squares. */
    final double[] squares;

    final double[] weights;
    final double totalWeight;
    private final SparseRows byRow;
    private final double[] means;
    private final double[] scales;

    Targets(Dataset data, LabelSample sample, InnerFold fold, TuningGoal goal) {
        weights = fold.weights();
        totalWeight = Arrays.stream(weights).sum();
        means = new double[sample.size()];
        scales = new double[means.length];
        squares = new double[means.length];
        List<Column> columns = new ArrayList<>();
        for (int label = 0; label < means.length; label++) {
            Column cells = data.labels().get(sample.problems().get(label).label());
            double positive = weightOf(cells.presentRows());
            double mean = positive == 0 ? 0 : positive / (totalWeight - weightOf(cells.missingRows()));
            double worth = goal == TuningGoal.MACRO_F1 ? 1 / (positive + PRIOR_ROWS) : 1;
            means[label] = mean;
            scales[label] = Math.sqrt(worth * sample.standsFor().get(label));
            squares[label] = scales[label] * scales[label] * positive * (1 - mean);
            columns.add(
                    cells.isBinary()
                            ? cells
                            : new Column(
                                    cells.rows(),
                                    Arrays.stream(cells.values())
                                            .map(cell -> Double.isNaN(cell) ? mean : cell)
                                            .toArray()));
        }
        byRow = SparseRows.of(columns, data.rowCount());
    }

    private double weightOf(int[] rows) {
        return Arrays.stream(rows).mapToDouble(row -> weights[row]).sum();
    }

    int size() {
        return means.length;
    }

    /** Fills {@code products} with the regressor's product with each label, and returns its own centred square. */
    double multiply(Regressor regressor, double[] products) {
        Arrays.fill(products, 0);
        int[] starts = byRow.starts();
        double sum = 0;
        double square = 0;
        for (int entry = 0; entry < regressor.rows().length; entry++) {
            int row = regressor.rows()[entry];
            double cell = weights[row] * regressor.value(entry);
            sum += cell;
            square += cell * regressor.value(entry);
            for (int at = starts[row]; at < starts[row + 1]; at++) {
                products[byRow.columns()[at]] += cell * byRow.value(at);
            }
        }
        for (int label = 0; label < products.length; label++) {
            products[label] = scales[label] * (products[label] - sum * means[label]);
        }
        return Math.max(0, square - sum * sum / totalWeight);
    }
}
