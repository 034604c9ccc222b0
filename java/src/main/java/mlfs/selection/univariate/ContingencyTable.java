package mlfs.selection.univariate;

import java.util.Arrays;
import weka.core.Utils;

/** A reusable contingency table: the weight of the two classes for each value or bin of one feature. */
final class ContingencyTable {
    private double[] negatives = new double[2];
    private double[] positives = new double[2];
    private int size;
    private double missingNegative;
    private double missingPositive;

    /** Empties the table, and sets the weight of the rows where the feature is missing. */
    void reset(double negative, double positive) {
        size = 0;
        missingNegative = negative;
        missingPositive = positive;
    }

    void add(double negative, double positive) {
        if (size == negatives.length) {
            negatives = Arrays.copyOf(negatives, 2 * size);
            positives = Arrays.copyOf(positives, 2 * size);
        }
        negatives[size] = negative;
        positives[size++] = positive;
    }

    int size() {
        return size;
    }

    double negative(int row) {
        return negatives[row];
    }

    double positive(int row) {
        return positives[row];
    }

    /** Shares the missing weight among the rows in proportion to their size, as Weka's evaluators do by default. */
    void spreadMissing() {
        if (missingNegative == 0 && missingPositive == 0) {
            return;
        }
        double known = 0;
        for (int row = 0; row < size; row++) {
            known += negatives[row] + positives[row];
        }
        for (int row = 0; known > Utils.SMALL && row < size; row++) {
            double share = (negatives[row] + positives[row]) / known;
            negatives[row] += share * missingNegative;
            positives[row] += share * missingPositive;
        }
    }
}
