package mlfs.learning.decision;

import mlfs.learning.linear.LinearModel;

/** Turns a model's probability into a true one: the logistic function of a rising line of its log-odds. */
public record PlattScaling(double slope, double intercept) {
    public double apply(double probability) {
        return apply(slope, intercept, probability);
    }

    public static double apply(double slope, double intercept, double probability) {
        return LinearModel.logistic(slope * Math.log(probability / (1 - probability)) + intercept);
    }

    /** The model's probability that becomes the given true one. */
    public double invert(double calibrated) {
        return LinearModel.logistic((Math.log(calibrated / (1 - calibrated)) - intercept) / slope);
    }
}
