package mlfs.learning.budget;

import java.util.Arrays;
import java.util.stream.IntStream;
import mlfs.data.Dataset;
import mlfs.data.SparseRows;
import mlfs.selection.Problem;
import mlfs.selection.embedded.ScaledColumns;

/**
 * The rows that labels are fitted on, by column and by row. An inner fold gives its held-out rows no weight, so that
 * all folds share one copy of the cells.
 *
 * @param rowValues by row, the value that all its cells have, or NaN. Most texts have one, and reading it in place of
 *     each cell's spares two thirds of the memory that a fit reads
 * @param amounts by column, whether it is like a word
 * @param weights one for each row
 */
record TrainingRows(
        ScaledColumns scaled,
        SparseRows byRow,
        double[] rowValues,
        boolean[] amounts,
        double[] weights,
        double totalWeight) {

    /** Less than this share of a problem's weight may be what subtraction leaves of nothing. */
    private static final double NO_SHARE = 1e-9;

    static TrainingRows of(Dataset data) {
        ScaledColumns scaled = new ScaledColumns(data);
        boolean[] amounts = new boolean[scaled.columns().size()];
        IntStream.range(0, amounts.length)
                .forEach(column -> amounts[column] = scaled.source(column).amount());
        double[] weights = new double[data.rowCount()];
        Arrays.setAll(weights, data::weight);
        SparseRows byRow = SparseRows.of(scaled.columns(), data.rowCount());
        double[] rowValues = new double[data.rowCount()];
        Arrays.setAll(rowValues, row -> sharedValue(byRow, row));
        return new TrainingRows(
                scaled,
                byRow,
                rowValues,
                amounts,
                weights,
                Arrays.stream(weights).sum());
    }

    private static double sharedValue(SparseRows cells, int row) {
        int from = cells.starts()[row];
        int to = cells.starts()[row + 1];
        for (int entry = from + 1; entry < to; entry++) {
            if (cells.value(entry) != cells.value(from)) {
                return Double.NaN;
            }
        }
        return from < to ? cells.value(from) : 0;
    }

    /** The value of an entry of {@code byRow}, which lies in the given row. */
    double value(int row, int entry) {
        return Double.isNaN(rowValues[row]) ? byRow.value(entry) : rowValues[row];
    }

    TrainingRows without(int[] heldOut) {
        double[] kept = weights.clone();
        IntStream.of(heldOut).forEach(row -> kept[row] = 0);
        return new TrainingRows(
                scaled, byRow, rowValues, amounts, kept, Arrays.stream(kept).sum());
    }

    /** Whether a problem still has both classes once {@link #weigh} has weighed it by all rows. */
    static boolean varies(Problem problem) {
        return !problem.isConstant() && problem.negativeWeight() > 2 * NO_SHARE * problem.positiveWeight();
    }

    /** A label's problem with the weight that its classes have in these rows. */
    Problem weigh(Problem problem) {
        double positive = weightOf(problem.positives());
        double all = problem.rows() == null ? totalWeight : weightOf(problem.rows());
        double negative = all - positive > NO_SHARE * all ? all - positive : 0;
        return new Problem(problem.label(), problem.rows(), problem.positives(), negative, positive);
    }

    private double weightOf(int[] rows) {
        double total = 0;
        for (int row : rows) {
            total += weights[row];
        }
        return total;
    }
}
