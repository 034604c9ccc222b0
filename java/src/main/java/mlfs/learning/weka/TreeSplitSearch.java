package mlfs.learning.weka;

import static weka.core.ContingencyTables.lnFunc;
import static weka.core.ContingencyTables.log2;

import java.util.Arrays;
import java.util.Comparator;
import java.util.stream.IntStream;
import mlfs.data.Column;
import mlfs.data.Dataset;
import weka.core.Utils;

/**
 * J48's choice of a split, from one pass over a node's non-zero cells, which are sorted once for the whole tree. Weka
 * reads and sorts all rows again for each feature of each node. The criteria and their tolerances are Weka's.
 */
final class TreeSplitSearch {
    static final int LEAST_IN_BRANCH = 2;

    /** C4.5 considers a split only if its gain is no further than this below the mean gain. */
    private static final double SLACK = 1e-3;

    /** Numbers that are closer than this have no cut between them. */
    private static final double LEAST_GAP = 1e-5;

    private static final int MOST_ASKED_OF_A_BRANCH = 25;

    /** Rows whose cell is above {@code point} take the second branch. */
    record Split(int feature, double point, double gain, double ratio) {}

    private final int[] negativeWeight;
    private final int[] positiveWeight;
    private final boolean[] numeric;

    // The non-zero cells, by feature and then by rising value.
    private final int[] featureOf;
    private final int[] rowOf;
    private final double[] valueOf;
    private final int[] starts;

    /** Each row has its weight in one of the two arrays, and 0 in the other. */
    TreeSplitSearch(Dataset problem, int[] negativeWeight, int[] positiveWeight) {
        this.negativeWeight = negativeWeight;
        this.positiveWeight = positiveWeight;
        numeric = new boolean[problem.featureCount()];
        starts = new int[numeric.length + 1];
        for (int feature = 0; feature < numeric.length; feature++) {
            numeric[feature] = problem.feature(feature).isNumeric();
            starts[feature + 1] =
                    starts[feature] + problem.features().get(feature).size();
        }
        featureOf = new int[starts[numeric.length]];
        rowOf = new int[featureOf.length];
        valueOf = new double[featureOf.length];
        for (int feature = 0; feature < numeric.length; feature++) {
            Column column = problem.features().get(feature);
            int[] order = column.isBinary() ? null : byValue(column);
            for (int place = 0; place < column.size(); place++) {
                int entry = order == null ? place : order[place];
                featureOf[starts[feature] + place] = feature;
                rowOf[starts[feature] + place] = column.rows()[entry];
                valueOf[starts[feature] + place] = column.value(entry);
            }
        }
    }

    private static int[] byValue(Column column) {
        return IntStream.range(0, column.size())
                .boxed()
                .sorted(Comparator.comparingDouble(column::value))
                .mapToInt(Integer::intValue)
                .toArray();
    }

    int[] allCells() {
        int[] cells = new int[rowOf.length];
        Arrays.setAll(cells, cell -> cell);
        return cells;
    }

    /** The cells of the first branch and of the second, each in their order. It overwrites {@code cells}. */
    int[][] divide(int[] cells, boolean[] rowTakesSecond) {
        int[] first = new int[cells.length];
        int firsts = 0;
        int seconds = 0;
        for (int cell : cells) {
            int second = rowTakesSecond[rowOf[cell]] ? 1 : 0;
            first[firsts] = cell;
            cells[seconds] = cell;
            firsts += 1 - second;
            seconds += second;
        }
        return new int[][] {Arrays.copyOf(first, firsts), Arrays.copyOf(cells, seconds)};
    }

    /** The first split with the highest gain ratio among those of at least average gain, or null. */
    Split best(int[] cells, int negatives, int positives) {
        Sweep sweep = new Sweep(cells, negatives, positives);
        Split[] usable = new Split[numeric.length];
        int count = 0;
        double gains = 0;
        for (int from = 0; from < cells.length; from = sweep.end) {
            Split split = sweep.feature(from);
            if (split != null) {
                usable[count++] = split;
                gains += split.gain;
            }
        }
        Split best = null;
        for (Split split : Arrays.copyOf(usable, count)) {
            if (split.gain >= gains / count - SLACK && Utils.gr(split.ratio, best == null ? 0 : best.ratio)) {
                best = split;
            }
        }
        return best == null || !numeric[best.feature]
                ? best
                : new Split(best.feature, valueAtOrBelow(best), best.gain, best.ratio);
    }

    /** C4.5 cuts at a value that occurs in some training row. */
    private double valueAtOrBelow(Split split) {
        int from = starts[split.feature];
        int to = starts[split.feature + 1];
        double value = to - from < negativeWeight.length && split.point >= 0 ? 0 : -Double.MAX_VALUE;
        for (int cell = from; cell < to && valueOf[cell] <= split.point; cell++) {
            value = Math.max(value, valueOf[cell]);
        }
        return value;
    }

    /** Tries the features of one node in turn. */
    private final class Sweep {
        private final int[] cells;
        private final int negatives;
        private final int positives;
        private final int total;
        private final double entropy;
        private final double leastBesideCut;

        /** Where the cells of the feature that was last tried end. */
        private int end;

        // One numeric feature's rows so far, and the best cut among them.
        private int lowNegatives;
        private int lowPositives;
        private double last;
        private int cuts;
        private double bestGain;
        private double bestPoint;
        private int bestLow;

        Sweep(int[] cells, int negatives, int positives) {
            this.cells = cells;
            this.negatives = negatives;
            this.positives = positives;
            total = negatives + positives;
            entropy = (lnFunc(total) - (lnFunc(negatives) + lnFunc(positives))) / log2;
            leastBesideCut = Math.max(LEAST_IN_BRANCH, Math.min(MOST_ASKED_OF_A_BRANCH, 0.1 * total / 2));
        }

        /** The split of the feature whose cells start at {@code from}, or null if it has none. */
        Split feature(int from) {
            int feature = featureOf[cells[from]];
            int zeroNegatives = negatives;
            int zeroPositives = positives;
            int to = from;
            for (int limit = starts[feature + 1]; to < cells.length && cells[to] < limit; to++) {
                zeroNegatives -= negativeWeight[rowOf[cells[to]]];
                zeroPositives -= positiveWeight[rowOf[cells[to]]];
            }
            end = to;
            int zeros = zeroNegatives + zeroPositives;
            if (numeric[feature]) {
                return cut(feature, from, zeroNegatives, zeroPositives);
            }
            return Math.min(zeros, total - zeros) < LEAST_IN_BRANCH
                    ? null
                    : split(feature, 0, gain(zeroNegatives, zeroPositives), zeros);
        }

        private Split cut(int feature, int from, int zeroNegatives, int zeroPositives) {
            lowNegatives = 0;
            lowPositives = 0;
            cuts = 0;
            bestGain = 0;
            boolean zerosLeft = zeroNegatives + zeroPositives > 0;
            for (int place = from; place < end; place++) {
                int cell = cells[place];
                if (zerosLeft && valueOf[cell] > 0) {
                    pass(0, zeroNegatives, zeroPositives);
                    zerosLeft = false;
                }
                pass(valueOf[cell], negativeWeight[rowOf[cell]], positiveWeight[rowOf[cell]]);
            }
            if (zerosLeft) {
                pass(0, zeroNegatives, zeroPositives);
            }
            // The choice among the cuts costs its description length.
            double gain = cuts == 0 ? 0 : bestGain - Utils.log2(cuts) / total;
            return Utils.smOrEq(gain, 0) ? null : split(feature, bestPoint, gain, bestLow);
        }

        /** Tries the cut below the next value, and then counts its rows as low. */
        private void pass(double value, int moreNegatives, int morePositives) {
            int low = lowNegatives + lowPositives;
            if (last + LEAST_GAP < value && Utils.grOrEq(Math.min(low, total - low), leastBesideCut)) {
                cuts++;
                double gain = gain(lowNegatives, lowPositives);
                if (Utils.gr(gain, bestGain)) {
                    double middle = (value + last) / 2;
                    bestGain = gain;
                    bestPoint = middle == value ? last : middle;
                    bestLow = low;
                }
            }
            last = value;
            lowNegatives += moreNegatives;
            lowPositives += morePositives;
        }

        private double gain(int firstNegatives, int firstPositives) {
            int first = firstNegatives + firstPositives;
            double sum = lnFunc(firstNegatives)
                    + lnFunc(firstPositives)
                    - lnFunc(first)
                    + lnFunc(negatives - firstNegatives)
                    + lnFunc(positives - firstPositives)
                    - lnFunc(total - first);
            double saved = entropy + sum / log2;
            return Utils.eq(saved, 0) ? 0 : saved / total;
        }

        private Split split(int feature, double point, double gain, int first) {
            double cost = (-lnFunc(first) - lnFunc(total - first) + lnFunc(total)) / log2;
            return new Split(feature, point, gain, gain / (cost / total));
        }
    }
}
