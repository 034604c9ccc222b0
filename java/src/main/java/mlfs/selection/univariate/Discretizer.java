package mlfs.selection.univariate;

import java.util.Arrays;
import weka.core.Utils;

/**
 * Fayyad and Irani's MDL discretisation, as Weka's evaluators run it. It works on segments: runs of neighbouring
 * values, where a run without a positive row is one segment. The best cut never lies inside such a run, so the cost
 * follows a label's positives and not the column's values.
 */
final class Discretizer {
    private static final double LOG2_TWO_CLASS_CODES = Utils.log2(3 * 3 - 2);

    // Running totals before each segment, and after the last.
    private int[] values = new int[8];
    private double[] weights = new double[8];
    private double[] positives = new double[8];
    private int segments;

    void reset() {
        segments = 0;
    }

    /** Ends a segment, given the distinct values, the weight and the positive weight up to its end. */
    void endSegment(int valuesSoFar, double weightSoFar, double positiveSoFar) {
        if (valuesSoFar == values[segments]) {
            return;
        }
        if (++segments == values.length) {
            values = Arrays.copyOf(values, 2 * segments);
            weights = Arrays.copyOf(weights, 2 * segments);
            positives = Arrays.copyOf(positives, 2 * segments);
        }
        values[segments] = valuesSoFar;
        weights[segments] = weightSoFar;
        positives[segments] = positiveSoFar;
    }

    /** Adds a row to the table for each bin. */
    void addBins(ContingencyTable table) {
        addBins(table, 0, segments);
    }

    private void addBins(ContingencyTable table, int from, int to) {
        int cut = acceptedCut(from, to);
        if (cut < 0) {
            table.add(negative(from, to), positive(from, to));
        } else {
            addBins(table, from, cut);
            addBins(table, cut, to);
        }
    }

    private int acceptedCut(int from, int to) {
        if (to - from < 2) {
            return -1;
        }
        double total = weights[to] - weights[from];
        double prior = entropy(from, to);
        double lowest = prior;
        int best = -1;
        for (int cut = from + 1; cut < to; cut++) {
            double left = Entropy.addRow(0, negative(from, cut), positive(from, cut));
            double entropy = Entropy.conditional(Entropy.addRow(left, negative(cut, to), positive(cut, to)), total);
            if (entropy < lowest) {
                lowest = entropy;
                best = cut;
            }
        }
        if (best < 0) {
            return -1;
        }
        // The criterion multiplies each entropy by its number of classes. With one class the entropy is 0 anyway.
        double delta = LOG2_TWO_CLASS_CODES - (2 * prior - 2 * entropy(best, to) - 2 * entropy(from, best));
        int candidates = values[to] - values[from] - 1;
        double cost = candidates == 1 ? delta : Utils.log2(candidates) + delta;
        return prior - lowest > cost / total ? best : -1;
    }

    private double entropy(int from, int to) {
        return Entropy.of(negative(from, to), positive(from, to));
    }

    private double positive(int from, int to) {
        return positives[to] - positives[from];
    }

    private double negative(int from, int to) {
        return weights[to] - weights[from] - positive(from, to);
    }
}
