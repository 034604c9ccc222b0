package mlfs.learning.tuning.heldout;

import java.util.List;
import mlfs.learning.linear.LinearModel;

/**
 * Puts rare and common labels on one scale where only a sample of them is held out. A label with a few positives has
 * learnt only a few of its words, so at an equal margin it is likelier than a common one. The shift of its log-odds is
 * a line in the logarithm of its positives.
 */
record RarityTrend(double slope, double intercept) {
    /** Rows below this probability are never near the top, and are so many that they would decide the line. */
    private static final double LIKELY = 0.01;

    /** The inverse variance of a Gaussian prior that holds both numbers near zero. */
    private static final double PRECISION = 10;

    private static final int NEWTON_STEPS = 6;

    /** Each label's margins are taken through its own line first. */
    static RarityTrend fit(List<HeldOut> labels, List<Calibration> lines) {
        Outcomes[] outcomes = new Outcomes[labels.size()];
        for (int label = 0; label < outcomes.length; label++) {
            if (labels.get(label) != null && labels.get(label).complete && labels.get(label).positives > 0) {
                outcomes[label] = labels.get(label).outcomes().calibrated(lines.get(label), LIKELY);
            }
        }
        RarityTrend trend = new RarityTrend(0, 0);
        for (int step = 0; step < NEWTON_STEPS; step++) {
            trend = trend.improved(labels, outcomes);
        }
        return trend;
    }

    private RarityTrend improved(List<HeldOut> labels, Outcomes[] outcomes) {
        double bySlope = PRECISION * slope;
        double byIntercept = PRECISION * intercept;
        double slopeCurvature = PRECISION;
        double interceptCurvature = PRECISION;
        double mixed = 0;
        for (int label = 0; label < outcomes.length; label++) {
            if (outcomes[label] == null) {
                continue;
            }
            double logarithm = Math.log(labels.get(label).positives);
            double standsFor = labels.get(label).standsFor;
            for (int bin = 0; bin < Outcomes.BINS; bin++) {
                double total = standsFor * outcomes[label].totals[bin];
                double probability = LinearModel.logistic(Outcomes.centre(bin) + slope * logarithm + intercept);
                double error = total * probability - standsFor * outcomes[label].positives[bin];
                double curvature = total * probability * (1 - probability);
                bySlope += error * logarithm;
                byIntercept += error;
                slopeCurvature += curvature * logarithm * logarithm;
                interceptCurvature += curvature;
                mixed += curvature * logarithm;
            }
        }
        double determinant = slopeCurvature * interceptCurvature - mixed * mixed;
        return new RarityTrend(
                slope - (interceptCurvature * bySlope - mixed * byIntercept) / determinant,
                intercept - (slopeCurvature * byIntercept - mixed * bySlope) / determinant);
    }

    /** A label that is known by its name alone has no rows to be judged by. */
    Calibration shiftOf(HeldOut label) {
        return new Calibration(1, label.positives == 0 ? 0 : slope * Math.log(label.positives) + intercept);
    }
}
