package mlfs.learning.tuning.heldout;

import mlfs.learning.linear.LinearModel;

/** Platt's scaling: the probability that a row with some margin is positive is the logistic of a line. */
public record Calibration(double slope, double intercept) {
    static final Calibration IDENTITY = new Calibration(1, 0);

    // The inverse variances of a Gaussian prior on the line.
    private static final double SLOPE_PRECISION = 3;
    private static final double INTERCEPT_PRECISION = 0.1;
    private static final double LEAST_SLOPE = 0.05;
    private static final int MOST_STEPS = 50;

    /** The line that fits the outcomes. A rare label has too few to tell, so it stays near {@code prior}. */
    static Calibration fit(Outcomes outcomes, Calibration prior) {
        Calibration line = prior;
        double cost = line.cost(outcomes, prior);
        for (int step = 0; step < MOST_STEPS; step++) {
            Calibration target = line.newtonStep(outcomes, prior);
            double before = cost;
            for (double share = 1; cost >= before && share > 1e-6; share /= 2) {
                Calibration tried = new Calibration(
                        Math.max(LEAST_SLOPE, line.slope + share * (target.slope - line.slope)),
                        line.intercept + share * (target.intercept - line.intercept));
                double triedCost = tried.cost(outcomes, prior);
                if (triedCost < cost) {
                    line = tried;
                    cost = triedCost;
                }
            }
            if (before - cost < 1e-2) {
                break;
            }
        }
        return line;
    }

    /** The log-loss of the outcomes once they are calibrated. */
    static double leastLoss(Outcomes outcomes) {
        return fit(outcomes, IDENTITY).logLoss(outcomes);
    }

    private Calibration newtonStep(Outcomes outcomes, Calibration prior) {
        double bySlope = SLOPE_PRECISION * (slope - prior.slope);
        double byIntercept = INTERCEPT_PRECISION * (intercept - prior.intercept);
        double slopeCurvature = SLOPE_PRECISION;
        double interceptCurvature = INTERCEPT_PRECISION;
        double mixed = 0;
        for (int bin = 0; bin < Outcomes.BINS; bin++) {
            if (outcomes.totals[bin] > 0) {
                double margin = Outcomes.centre(bin);
                double probability = probability(margin);
                double error = outcomes.totals[bin] * probability - outcomes.positives[bin];
                double curvature = outcomes.totals[bin] * probability * (1 - probability);
                bySlope += error * margin;
                byIntercept += error;
                slopeCurvature += curvature * margin * margin;
                interceptCurvature += curvature;
                mixed += curvature * margin;
            }
        }
        double determinant = slopeCurvature * interceptCurvature - mixed * mixed;
        double next = Math.max(LEAST_SLOPE, slope - (interceptCurvature * bySlope - mixed * byIntercept) / determinant);
        return new Calibration(next, intercept - (byIntercept + mixed * (next - slope)) / interceptCurvature);
    }

    private double cost(Outcomes outcomes, Calibration prior) {
        double slopeGap = slope - prior.slope;
        double interceptGap = intercept - prior.intercept;
        return logLoss(outcomes)
                + (SLOPE_PRECISION * slopeGap * slopeGap + INTERCEPT_PRECISION * interceptGap * interceptGap) / 2;
    }

    /** This line, followed by another. */
    Calibration then(Calibration next) {
        return new Calibration(next.slope * slope, next.slope * intercept + next.intercept);
    }

    double logOdds(double margin) {
        return slope * margin + intercept;
    }

    double probability(double margin) {
        return LinearModel.logistic(logOdds(margin));
    }

    /** The margin that has a probability. */
    double marginAt(double probability) {
        return (Math.log(probability / (1 - probability)) - intercept) / slope;
    }

    /** The outcomes' negative log-likelihood, in nats. */
    private double logLoss(Outcomes outcomes) {
        double loss = 0;
        for (int bin = 0; bin < Outcomes.BINS; bin++) {
            if (outcomes.totals[bin] > 0) {
                double logit = logOdds(Outcomes.centre(bin));
                double softPlus = Math.max(logit, 0) + Math.log(1 + Math.exp(-Math.abs(logit)));
                loss += outcomes.totals[bin] * softPlus - outcomes.positives[bin] * logit;
            }
        }
        return loss;
    }
}
