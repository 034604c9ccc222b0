package mlfs.learning.linear;

/** Solves systems of a small positive definite matrix. */
public final class Cholesky {
    /** Rounding can leave nothing of the pivot of a row that repeats another. */
    private static final double LEAST_PIVOT = 1e-12;

    private final double[][] lower;

    /** Takes the lower triangle by row, and overwrites it. */
    public Cholesky(double[][] lower) {
        this.lower = lower;
        for (int row = 0; row < lower.length; row++) {
            double[] own = lower[row];
            for (int column = 0; column < row; column++) {
                own[column] = (own[column] - dot(own, lower[column], column)) / lower[column][column];
            }
            own[row] = Math.sqrt(Math.max(own[row] - dot(own, own, row), LEAST_PIVOT * own[row]));
        }
    }

    /** In place. */
    public void solve(double[] vector) {
        for (int row = 0; row < lower.length; row++) {
            vector[row] = (vector[row] - dot(lower[row], vector, row)) / lower[row][row];
        }
        for (int row = lower.length - 1; row >= 0; row--) {
            double solved = vector[row] / lower[row][row];
            vector[row] = solved;
            for (int column = 0; column < row; column++) {
                vector[column] -= solved * lower[row][column];
            }
        }
    }

    public double logDeterminant() {
        double sum = 0;
        for (int row = 0; row < lower.length; row++) {
            sum += 2 * Math.log(lower[row][row]);
        }
        return sum;
    }

    /** Of the first {@code length} numbers. */
    public static double dot(double[] first, double[] second, int length) {
        double even = 0;
        double odd = 0;
        int i = 0;
        for (; i < length - 1; i += 2) {
            even += first[i] * second[i];
            odd += first[i + 1] * second[i + 1];
        }
        return even + odd + (i < length ? first[i] * second[i] : 0);
    }
}
