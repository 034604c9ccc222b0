package mlfs.learning.linear;

import java.util.Arrays;
import java.util.stream.IntStream;
import mlfs.common.Order;

/**
 * The Hessian of a problem whose rows differ widely, as raw counts of words do. Rows that the model is sure of add next
 * to nothing and are left out. A few long rows add most, and make their words look alike to a diagonal preconditioner,
 * so it takes those rows exactly, by Woodbury's identity. Neither changes the gradient, and so neither the optimum.
 */
final class RowHessian implements Hessian {
    /** A row is left out if it adds less than this share of the penalty, and has little of the bias's curvature. */
    private static final double LEAST_LEVERAGE = 0.05;

    private static final double LEAST_SHARE_OF_MEAN = 0.1;

    private final RowMatrix matrix;
    private final double[] curvatures;
    private final int[] kept;
    private final int[] heavy;
    private final CentredDiagonal light;
    private final Cholesky coupling;

    /** Takes the rows' {@link RowMatrix#squaredLengths}. */
    RowHessian(RowMatrix matrix, double[] lengths, double[] curvatures) {
        this.matrix = matrix;
        this.curvatures = curvatures;
        double total = 0;
        double[] leverages = new double[lengths.length];
        for (int row = 0; row < leverages.length; row++) {
            leverages[row] = curvatures[row] * lengths[row];
            total += curvatures[row];
        }
        double slight = LEAST_SHARE_OF_MEAN * total / lengths.length;
        kept = IntStream.range(0, lengths.length)
                .filter(row -> leverages[row] >= LEAST_LEVERAGE || curvatures[row] > slight)
                .toArray();
        // Factoring them then costs about as much as a product with all rows.
        int most = (int) Math.cbrt(12.0 * matrix.columns.length);
        heavy = IntStream.of(Order.highest(leverages, most))
                .filter(row -> leverages[row] > 1)
                .sorted()
                .toArray();
        double[] sums = new double[matrix.width + 1];
        double[] squares = new double[matrix.width + 1];
        for (int row : kept) {
            if (leverages[row] <= 1 || Arrays.binarySearch(heavy, row) < 0) {
                matrix.addMoments(sums, squares, row, curvatures[row]);
            }
        }
        light = CentredDiagonal.of(sums, squares);
        coupling = new Cholesky(coupling());
    }

    /** The lower triangle of the heavy rows' products under the light rows' inverse, plus their inverse curvatures. */
    private double[][] coupling() {
        double[] means = light.means();
        double[] spreads = light.spreads();
        double ofMeans = 1 / spreads[means.length];
        for (int column = 0; column < means.length; column++) {
            ofMeans += means[column] * means[column] / spreads[column];
        }
        // The cells of the heavy rows so far, by column, so that only rows which share a column meet.
        int cells = IntStream.of(heavy)
                .map(row -> matrix.starts[row + 1] - matrix.starts[row])
                .sum();
        int[] firsts = new int[means.length + 1];
        for (int row : heavy) {
            for (int entry = matrix.starts[row]; entry < matrix.starts[row + 1]; entry++) {
                firsts[matrix.columns[entry] + 1]++;
            }
        }
        for (int column = 0; column < means.length; column++) {
            firsts[column + 1] += firsts[column];
        }
        int[] ends = firsts.clone();
        int[] owners = new int[cells];
        float[] values = new float[cells];
        double[] withMeans = new double[heavy.length];
        double[][] products = new double[heavy.length][];
        for (int place = 0; place < heavy.length; place++) {
            double[] own = new double[place + 1];
            for (int entry = matrix.starts[heavy[place]]; entry < matrix.starts[heavy[place] + 1]; entry++) {
                int column = matrix.columns[entry];
                double scaled = matrix.values[entry] / spreads[column];
                withMeans[place] += scaled * means[column];
                owners[ends[column]] = place;
                values[ends[column]++] = matrix.values[entry];
                for (int cell = firsts[column]; cell < ends[column]; cell++) {
                    own[owners[cell]] += scaled * values[cell];
                }
            }
            for (int other = 0; other <= place; other++) {
                own[other] += ofMeans - withMeans[place] - withMeans[other];
            }
            own[place] += 1 / curvatures[heavy[place]];
            products[place] = own;
        }
        return products;
    }

    @Override
    public double[] times(double[] vector) {
        double[] product = vector.clone();
        for (int row : kept) {
            matrix.addTo(product, row, curvatures[row] * matrix.dot(row, vector));
        }
        return product;
    }

    @Override
    public double[] precondition(double[] vector) {
        double[] guess = light.solve(vector);
        double[] factors = new double[heavy.length];
        Arrays.setAll(factors, place -> matrix.dot(heavy[place], guess));
        coupling.solve(factors);
        double[] left = vector.clone();
        for (int place = 0; place < heavy.length; place++) {
            matrix.addTo(left, heavy[place], -factors[place]);
        }
        return light.solve(left);
    }
}
