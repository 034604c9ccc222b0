package mlfs.evaluation.measure;

import java.util.Arrays;
import weka.core.Statistics;

/**
 * The exact ROC and precision-recall curves of confidences, in memory that follows the positives alone. Both curves
 * turn only at a positive's confidence, so of the negatives it is enough to count how many fall on and between those.
 * Only equal confidences tie.
 */
public final class ScoreCurve {
    private final double[] scores;
    private final long[] positives;

    /** Entry {@code 2i + 1} counts the negatives at {@code scores[i]}, and {@code 2i} those in the gap below it. */
    private final long[] negatives;

    // The bits of doubles from 0 up rise with their values, so their leading bits index where to search.
    private final int[] firstScore;
    private final long lowestBits;
    private final int shift;

    /** Takes the confidences of all positives, of which there is at least one, and sorts them. */
    public ScoreCurve(double[] ofPositives) {
        Arrays.setAll(ofPositives, i -> ofPositives[i] + 0.0);
        Arrays.sort(ofPositives);
        double[] distinct = new double[ofPositives.length];
        long[] counts = new long[ofPositives.length];
        int size = 0;
        for (double score : ofPositives) {
            if (size == 0 || score != distinct[size - 1]) {
                distinct[size++] = score;
            }
            counts[size - 1]++;
        }
        scores = Arrays.copyOf(distinct, size);
        positives = Arrays.copyOf(counts, size);
        negatives = new long[2 * size + 1];

        lowestBits = Double.doubleToRawLongBits(scores[0]);
        long span = Double.doubleToRawLongBits(scores[size - 1]) - lowestBits;
        shift = Long.SIZE - Long.numberOfLeadingZeros(span / (4L * size));
        firstScore = new int[bucket(scores[size - 1]) + 2];
        for (double score : scores) {
            firstScore[bucket(score) + 1]++;
        }
        for (int bucket = 1; bucket < firstScore.length; bucket++) {
            firstScore[bucket] += firstScore[bucket - 1];
        }
    }

    private int bucket(double score) {
        return (int) (Double.doubleToRawLongBits(score + 0.0) - lowestBits >>> shift);
    }

    public void addNegatives(double score, long count) {
        if (!(score >= scores[0])) {
            negatives[0] += count;
        } else if (score > scores[scores.length - 1]) {
            negatives[negatives.length - 1] += count;
        } else {
            int bucket = bucket(score);
            int found = Arrays.binarySearch(scores, firstScore[bucket], firstScore[bucket + 1], score + 0.0);
            negatives[found >= 0 ? 2 * found + 1 : 2 * (-found - 1)] += count;
        }
    }

    /** The chance that a positive has a higher confidence than a negative, a tie counting half. NaN without both. */
    public double areaUnderRoc() {
        double won = 0;
        double below = negatives[0];
        for (int i = 0; i < scores.length; i++) {
            won += positives[i] * (below + negatives[2 * i + 1] / 2.0);
            below += negatives[2 * i + 1] + negatives[2 * i + 2];
        }
        return won / below / Arrays.stream(positives).sum();
    }

    /** The mean over positives of the precision among all cells that are at least as confident. */
    public double averagePrecision() {
        double sum = 0;
        double hits = 0;
        double falseAlarms = 0;
        for (int i = scores.length - 1; i >= 0; i--) {
            hits += positives[i];
            falseAlarms += negatives[2 * i + 1] + negatives[2 * i + 2];
            sum += positives[i] * hits / (hits + falseAlarms);
        }
        return sum / hits;
    }

    /**
     * The lowest score from which predicting has at least this precision on further rows too, as Clopper and Pearson's
     * lower bound tells. NaN if there is none.
     *
     * @param risk the chance with which the bound at one score may be wrong
     */
    public double lowestHolding(double precision, double risk) {
        double lowest = Double.NaN;
        double hits = 0;
        double falseAlarms = 0;
        for (int i = scores.length - 1; i >= 0; i--) {
            hits += positives[i];
            falseAlarms += negatives[2 * i + 1] + negatives[2 * i + 2];
            // The incomplete beta function gives the chance of so many hits, were the precision only as asked.
            if (hits >= precision * (hits + falseAlarms)
                    && Statistics.incompleteBeta(hits, falseAlarms + 1, precision) <= risk) {
                lowest = scores[i];
            }
        }
        return lowest;
    }
}
