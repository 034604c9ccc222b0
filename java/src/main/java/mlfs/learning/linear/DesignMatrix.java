package mlfs.learning.linear;

import java.util.Arrays;
import java.util.List;
import mlfs.data.Column;

/**
 * The matrix of a linear problem, with a last column of ones for the bias, and the products that a solver needs. They
 * run down the columns: those are long, so the loops are about twice as fast as over many short rows.
 */
final class DesignMatrix {
    private static final int LEAST_CELLS_FOR_ROWS = 20_000;

    private final Column[] columns;
    private final int width;
    private final int rowCount;

    DesignMatrix(List<Column> encoded, int rowCount) {
        this.columns = encoded.toArray(Column[]::new);
        this.width = columns.length;
        this.rowCount = rowCount;
    }

    /** The number of columns before the bias. */
    int width() {
        return width;
    }

    /** Sets each margin to its row times the weights. */
    void margins(double[] weights, double[] margins) {
        Arrays.fill(margins, weights[width]);
        for (int column = 0; column < width; column++) {
            addTo(margins, columns[column], weights[column]);
        }
    }

    /** The sum of the rows, each times its factor. */
    double[] sum(double[] factors) {
        double[] sum = new double[width + 1];
        for (int column = 0; column < width; column++) {
            Column cells = columns[column];
            if (cells.isBinary()) {
                sum[column] = gather(cells.rows(), factors);
            } else if (cells.size() == rowCount) {
                sum[column] = dot(cells.values(), factors);
            } else {
                sum[column] = gather(cells.rows(), cells.values(), factors);
            }
        }
        sum[width] = total(factors);
        return sum;
    }

    /** Whether the matrix is mostly zeros, and large enough to repay a copy by row. */
    boolean suitsRows() {
        long cells = Arrays.stream(columns).mapToLong(Column::size).sum();
        return cells >= LEAST_CELLS_FOR_ROWS && 4 * cells < (long) width * rowCount && cells < Integer.MAX_VALUE;
    }

    RowMatrix byRow() {
        return new RowMatrix(List.of(columns), rowCount);
    }

    /** By column, the sum of its squared cells, each times its row's factor. Takes the {@link #sum} of the factors. */
    double[] squares(double[] factors, double[] sums) {
        double[] squares = sums.clone();
        for (int column = 0; column < width; column++) {
            int[] rows = columns[column].rows();
            double[] values = columns[column].values();
            if (values != null) {
                double sum = 0;
                for (int entry = 0; entry < rows.length; entry++) {
                    sum += factors[rows[entry]] * values[entry] * values[entry];
                }
                squares[column] = sum;
            }
        }
        return squares;
    }

    private static void addTo(double[] margins, Column column, double weight) {
        int[] rows = column.rows();
        double[] values = column.values();
        if (values == null) {
            for (int row : rows) {
                margins[row] += weight;
            }
        } else if (rows.length == margins.length) {
            // Without the indexes the compiler can use vector instructions.
            for (int row = 0; row < margins.length; row++) {
                margins[row] += weight * values[row];
            }
        } else {
            for (int entry = 0; entry < rows.length; entry++) {
                margins[rows[entry]] += weight * values[entry];
            }
        }
    }

    // Each of these keeps several running sums, because with one every addition waits for the one before.

    static double gather(int[] rows, double[] factors) {
        double first = 0;
        double second = 0;
        double third = 0;
        double fourth = 0;
        int entry = 0;
        for (; entry < rows.length - 3; entry += 4) {
            first += factors[rows[entry]];
            second += factors[rows[entry + 1]];
            third += factors[rows[entry + 2]];
            fourth += factors[rows[entry + 3]];
        }
        for (; entry < rows.length; entry++) {
            first += factors[rows[entry]];
        }
        return first + second + third + fourth;
    }

    private static double gather(int[] rows, double[] values, double[] factors) {
        double first = 0;
        double second = 0;
        int entry = 0;
        for (; entry < rows.length - 1; entry += 2) {
            first += values[entry] * factors[rows[entry]];
            second += values[entry + 1] * factors[rows[entry + 1]];
        }
        return first + second + (entry < rows.length ? values[entry] * factors[rows[entry]] : 0);
    }

    static double dot(double[] values, double[] factors) {
        double first = 0;
        double second = 0;
        double third = 0;
        double fourth = 0;
        int row = 0;
        for (; row < values.length - 3; row += 4) {
            first += values[row] * factors[row];
            second += values[row + 1] * factors[row + 1];
            third += values[row + 2] * factors[row + 2];
            fourth += values[row + 3] * factors[row + 3];
        }
        for (; row < values.length; row++) {
            first += values[row] * factors[row];
        }
        return first + second + third + fourth;
    }

    private static double total(double[] factors) {
        double first = 0;
        double second = 0;
        int row = 0;
        for (; row < factors.length - 1; row += 2) {
            first += factors[row];
            second += factors[row + 1];
        }
        return first + second + (row < factors.length ? factors[row] : 0);
    }
}
