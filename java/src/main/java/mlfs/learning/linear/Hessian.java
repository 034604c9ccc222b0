package mlfs.learning.linear;

/** The objective's curvature at one point: the identity, plus each row's curvature times its outer product. */
interface Hessian {
    double[] times(double[] vector);

    /** A cheap guess at the inverse's product with the vector. */
    double[] precondition(double[] vector);
}
