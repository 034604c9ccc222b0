package mlfs.learning.linear;

import java.util.Arrays;
import java.util.List;
import mlfs.data.Column;

/**
 * The matrix of a linear problem, with a last column of ones for the bias, and the products that a solver needs. They
 * run down the columns: those are long, so the loops are about twice as fast as over many short rows.
 */
final class DesignMatrix {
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
            sum[column] =
                    cells.isBinary() ? gather(cells.rows(), factors) : gather(cells.rows(), cells.values(), factors);
        }
        sum[width] = total(factors);
        return sum;
    }

    Hessian hessian(double[] curvatures, double[] penalties, double[] scratch) {
        return new Hessian(curvatures, penalties, scratch);
    }

    private static void addTo(double[] margins, Column column, double weight) {
        int[] rows = column.rows();
        double[] values = column.values();
        if (values == null) {
            for (int row : rows) {
                margins[row] += weight;
            }
        } else {
            for (int entry = 0; entry < rows.length; entry++) {
                margins[rows[entry]] += weight * values[entry];
            }
        }
    }

    // Each of these keeps several running sums, because with one every addition waits for the one before.

    private static double gather(int[] rows, double[] factors) {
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

    /** The penalties on the diagonal, plus the sum over rows of curvature times the row's outer product. */
    final class Hessian {
        private final double[] curvatures;
        private final double[] penalties;
        private final double[] scratch;
        private final double[] means;
        private final double[] spreads;

        private Hessian(double[] curvatures, double[] penalties, double[] scratch) {
            this.curvatures = curvatures;
            this.penalties = penalties;
            this.scratch = scratch;
            means = sum(curvatures);
            spreads = new double[width + 1];
            spreads[width] = penalties[width] + means[width];
            for (int column = 0; column < width; column++) {
                double squares = columns[column].isBinary() ? means[column] : sumOfSquares(columns[column]);
                double mean = means[column] / spreads[width];
                spreads[column] = penalties[column] + Math.max(0, squares - mean * means[column]);
                means[column] = mean;
            }
        }

        private double sumOfSquares(Column column) {
            int[] rows = column.rows();
            double[] values = column.values();
            double sum = 0;
            for (int entry = 0; entry < rows.length; entry++) {
                sum += curvatures[rows[entry]] * values[entry] * values[entry];
            }
            return sum;
        }

        /** The product. It leaves the vector's margins in {@code margins}. */
        double[] times(double[] vector, double[] margins) {
            margins(vector, margins);
            for (int row = 0; row < rowCount; row++) {
                scratch[row] = curvatures[row] * margins[row];
            }
            double[] product = sum(scratch);
            for (int column = 0; column <= width; column++) {
                product[column] += penalties[column] * vector[column];
            }
            return product;
        }

        /** Solves the system as if the columns, once centred, were uncorrelated. Centring parts them from the bias. */
        double[] precondition(double[] vector) {
            double[] solved = new double[width + 1];
            solved[width] = vector[width] / spreads[width];
            for (int column = 0; column < width; column++) {
                solved[column] = (vector[column] - means[column] * vector[width]) / spreads[column];
                solved[width] -= means[column] * solved[column];
            }
            return solved;
        }
    }
}
