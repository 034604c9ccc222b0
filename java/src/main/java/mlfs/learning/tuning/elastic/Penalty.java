package mlfs.learning.tuning.elastic;

import mlfs.learning.tuning.InnerFold;

/**
 * The elastic net's two penalties.
 *
 * @param cost C, the inverse of the L2 penalty
 * @param lasso the L1 penalty, in nats
 */
record Penalty(double cost, double lasso) {
    /** A useful feature's pull grows with the rows, and a useless one's with their root. An L1 penalty lies between. */
    static double inFold(double lasso, InnerFold fold) {
        return lasso * Math.pow(fold.share(), 0.75);
    }
}
