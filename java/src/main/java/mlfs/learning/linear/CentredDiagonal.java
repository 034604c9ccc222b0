package mlfs.learning.linear;

/**
 * Solves a Hessian's system as if the columns, once centred, were uncorrelated. Centring parts them from the bias.
 *
 * @param means by column
 * @param spreads by column, the curvature about its mean; and last that of the bias
 */
record CentredDiagonal(double[] means, double[] spreads) {
    /** From each column's sums of cells and of their squares, weighted by the rows' curvatures. The bias is last. */
    static CentredDiagonal of(double[] sums, double[] squares) {
        int bias = sums.length - 1;
        double[] means = new double[bias];
        double[] spreads = new double[bias + 1];
        spreads[bias] = 1 + sums[bias];
        for (int column = 0; column < bias; column++) {
            means[column] = sums[column] / spreads[bias];
            spreads[column] = 1 + Math.max(0, squares[column] - means[column] * sums[column]);
        }
        return new CentredDiagonal(means, spreads);
    }

    double[] solve(double[] vector) {
        int bias = means.length;
        double[] solved = new double[bias + 1];
        double last = vector[bias] / spreads[bias];
        for (int column = 0; column < bias; column++) {
            solved[column] = (vector[column] - means[column] * vector[bias]) / spreads[column];
            last -= means[column] * solved[column];
        }
        solved[bias] = last;
        return solved;
    }
}
