package mlfs.learning.decision;

import java.util.Arrays;
import java.util.stream.IntStream;
import mlfs.learning.LabelScores;
import mlfs.learning.NodeScores;

/**
 * Scores and decisions in one number, as MULAN wants them: a label's confidence reaches 0.5 exactly if it is predicted.
 * Nothing is decided or measured by it.
 */
public final class Confidences {
    private static final double BELOW_HALF = Math.nextDown(0.5);

    /** How far from 0.5 a node's confidence may be held on the side of its decision. */
    private static final double BAND = 0.01;

    private final double[] uncalibratedThresholds;
    private final HierarchyPaths paths;

    public Confidences(LabelScores scores, Thresholds thresholds) {
        paths = scores.paths();
        uncalibratedThresholds = thresholds.byLabel().clone();
        for (int label = 0; scores instanceof NodeScores own && label < uncalibratedThresholds.length; label++) {
            PlattScaling scaling = own.nodes().get(label).scaling();
            if (scaling != null && uncalibratedThresholds[label] != Thresholds.NEVER) {
                uncalibratedThresholds[label] = scaling.invert(uncalibratedThresholds[label]);
            }
        }
    }

    /** One row's confidences under the thresholds, which gave it the rising labels {@code predicted}. */
    public double[] atThresholds(double[] uncalibrated, double[] scores, int[] predicted) {
        double[] row = new double[scores.length];
        if (paths != null && paths.rule() == PathRule.PRODUCT) {
            // Nodes decide one by one, so a path's probability may lie on the wrong side of 0.5. It then moves into a
            // narrow band on the right side, in which the order is kept.
            Arrays.setAll(
                    row,
                    label -> Arrays.binarySearch(predicted, label) >= 0
                            ? Math.max(scores[label], 0.5 + BAND * scores[label])
                            : Math.min(scores[label], 0.5 - BAND * (1 - scores[label])));
        } else {
            Arrays.setAll(row, label -> rescale(uncalibrated[label], uncalibratedThresholds[label]));
            if (paths != null) {
                paths.cap(row);
            }
        }
        return onTheirSides(row, predicted);
    }

    /** One row's confidences when it gets its best labels by {@code ranked}: 0.5 lies midway to the next one. */
    public static double[] atTop(double[] ranked, int[] predicted) {
        double lowestTaken = IntStream.of(predicted)
                .mapToDouble(label -> ranked[label])
                .min()
                .orElse(1);
        double highestLeft = IntStream.range(0, ranked.length)
                .filter(label -> Arrays.binarySearch(predicted, label) < 0)
                .mapToDouble(label -> ranked[label])
                .max()
                .orElse(0);
        double cut = (lowestTaken + highestLeft) / 2;
        double[] row = new double[ranked.length];
        Arrays.setAll(row, label -> ranked[label] == 0 ? 0 : rescale(ranked[label], cut));
        return onTheirSides(row, predicted);
    }

    /** Ties and rounding must not put a label on the wrong side. */
    private static double[] onTheirSides(double[] row, int[] predicted) {
        Arrays.setAll(
                row,
                label -> Arrays.binarySearch(predicted, label) >= 0
                        ? Math.max(0.5, row[label])
                        : Math.min(BELOW_HALF, row[label]));
        return row;
    }

    /** Maps 0 to 1 onto itself, keeping the order, so that {@code threshold} falls on 0.5. */
    private static double rescale(double score, double threshold) {
        if (threshold == 0.5) {
            return score;
        }
        if (score < threshold) {
            return 0.5 * score / threshold;
        }
        return threshold >= 1 ? 1 : 0.5 + 0.5 * (score - threshold) / (1 - threshold);
    }
}
