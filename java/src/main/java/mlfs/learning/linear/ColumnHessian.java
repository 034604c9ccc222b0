package mlfs.learning.linear;

/** The exact Hessian, with a diagonal preconditioner. It is the quickest where a few steps solve its system. */
final class ColumnHessian implements Hessian {
    private final DesignMatrix design;
    private final double[] curvatures;
    private final double[] margins;
    private final double[] scratch;
    private final CentredDiagonal diagonal;

    /** Each product leaves its vector's margins in {@code margins}, and overwrites {@code scratch}. */
    ColumnHessian(DesignMatrix design, double[] curvatures, double[] margins, double[] scratch) {
        this.design = design;
        this.curvatures = curvatures;
        this.margins = margins;
        this.scratch = scratch;
        double[] sums = design.sum(curvatures);
        diagonal = CentredDiagonal.of(sums, design.squares(curvatures, sums));
    }

    @Override
    public double[] times(double[] vector) {
        design.margins(vector, margins);
        for (int row = 0; row < margins.length; row++) {
            scratch[row] = curvatures[row] * margins[row];
        }
        double[] product = design.sum(scratch);
        for (int column = 0; column < product.length; column++) {
            product[column] += vector[column];
        }
        return product;
    }

    @Override
    public double[] precondition(double[] vector) {
        return diagonal.solve(vector);
    }
}
