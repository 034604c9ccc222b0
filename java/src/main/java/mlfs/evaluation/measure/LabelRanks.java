package mlfs.evaluation.measure;

import java.util.Arrays;

/**
 * The ranks that MULAN gives a row's true labels, found by counting rather than by sorting the row.
 *
 * <p>MULAN sorts with Weka's {@code stableSort}. That goes up from the lowest confidence and makes groups of ties: a
 * group holds all that lies less than 1e-6 above its floor, and the next value is the next floor. Within a group the
 * later label ranks higher. A NaN confidence fails every comparison, which leaves its label out.
 */
final class LabelRanks {
    private static final double TIE = 1e-6;
    private static final int NONE = -1;

    // The row's labels as linked lists in buckets of equal width, so that a floor is found without sorting.
    private final int[] firstInBucket;
    private final int[] nextInBucket;
    private final double[] floors;
    private double bucketsPerUnit;
    private int floorCount;

    LabelRanks(int labels) {
        firstInBucket = new int[labels + 1];
        nextInBucket = new int[labels];
        floors = new double[labels];
    }

    int[] of(int[] trueLabels, double[] confidences) {
        int[] ranks = new int[trueLabels.length];
        double highestInDoubt = NONE;
        for (int i = 0; i < ranks.length; i++) {
            double own = confidences[trueLabels[i]];
            if (hasCloseBelow(own, confidences)) {
                highestInDoubt = Math.max(highestInDoubt, own);
            }
        }
        if (highestInDoubt != NONE) {
            findFloors(confidences, highestInDoubt);
        }
        for (int i = 0; i < ranks.length; i++) {
            double own = confidences[trueLabels[i]];
            ranks[i] = rank(trueLabels[i], own <= highestInDoubt ? floorOf(own) : own, confidences);
        }
        Arrays.sort(ranks);
        return ranks;
    }

    /** Without such a neighbour, a confidence is the floor of its own group. */
    private static boolean hasCloseBelow(double own, double[] confidences) {
        for (double other : confidences) {
            if (Math.abs(own - other) < TIE && other < own) {
                return true;
            }
        }
        return false;
    }

    private static int rank(int label, double floor, double[] confidences) {
        int rank = 1;
        for (int earlier = 0; earlier < label; earlier++) {
            rank += confidences[earlier] - floor >= TIE ? 1 : 0;
        }
        for (int later = label + 1; later < confidences.length; later++) {
            rank += confidences[later] >= floor ? 1 : 0;
        }
        return rank;
    }

    private void findFloors(double[] confidences, double highest) {
        bucketsPerUnit = Math.min(1 / TIE, confidences.length / highest);
        int lastBucket = bucket(highest);
        Arrays.fill(firstInBucket, 0, lastBucket + 1, NONE);
        for (int label = 0; label < confidences.length; label++) {
            if (confidences[label] <= highest) {
                int bucket = bucket(confidences[label]);
                nextInBucket[label] = firstInBucket[bucket];
                firstInBucket[bucket] = label;
            }
        }
        floorCount = 0;
        double floor = Double.NEGATIVE_INFINITY;
        for (int bucket = 0; bucket <= lastBucket; ) {
            double next = Double.POSITIVE_INFINITY;
            for (int label = firstInBucket[bucket]; label != NONE; label = nextInBucket[label]) {
                if (confidences[label] < next && confidences[label] - floor >= TIE) {
                    next = confidences[label];
                }
            }
            if (next == Double.POSITIVE_INFINITY) {
                bucket++;
            } else {
                floor = next;
                floors[floorCount++] = floor;
                // A little short of the group's end, to be safe from rounding.
                bucket = bucket(floor + 0.999 * TIE);
            }
        }
    }

    private int bucket(double confidence) {
        return (int) (confidence * bucketsPerUnit);
    }

    private double floorOf(double confidence) {
        int found = Arrays.binarySearch(floors, 0, floorCount, confidence);
        return floors[found >= 0 ? found : -found - 2];
    }
}
