package mlfs.learning.tuning.names;

import mlfs.learning.linear.LinearModel;

/** The bias of a logistic model whose weights are given. */
public final class Intercept {
    private static final int MOST_STEPS = 40;
    private static final double TOLERANCE = 1e-3;

    private Intercept() {}

    /**
     * The one with which the rows' probabilities sum to {@code positives}, which lies between 0 and their weight.
     *
     * @param weights by row; their signs do not count
     */
    public static double of(double[] margins, double[] weights, double positives) {
        double total = 0;
        double highest = Double.NEGATIVE_INFINITY;
        double lowest = Double.POSITIVE_INFINITY;
        for (int row = 0; row < margins.length; row++) {
            total += Math.abs(weights[row]);
            highest = Math.max(highest, margins[row]);
            lowest = Math.min(lowest, margins[row]);
        }
        double logOdds = Math.log(positives / (total - positives));
        double below = logOdds - highest;
        double above = logOdds - lowest;
        double bias = (below + above) / 2;
        for (int step = 0; step < MOST_STEPS && above - below > TOLERANCE; step++) {
            double sum = 0;
            double slope = 0;
            for (int row = 0; row < margins.length; row++) {
                double probability = LinearModel.logistic(bias + margins[row]);
                sum += Math.abs(weights[row]) * probability;
                slope += Math.abs(weights[row]) * probability * (1 - probability);
            }
            // Newton's step on the logarithm, which is nearly straight for a rare label.
            double change = Math.log(positives / sum) * sum / slope;
            if (Math.abs(change) < TOLERANCE) {
                return bias + change;
            }
            below = sum < positives ? bias : below;
            above = sum < positives ? above : bias;
            bias = bias + change > below && bias + change < above ? bias + change : (below + above) / 2;
        }
        return bias;
    }
}
