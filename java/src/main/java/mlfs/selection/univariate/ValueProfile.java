package mlfs.selection.univariate;

import java.nio.DoubleBuffer;
import java.util.Arrays;
import mlfs.selection.counting.CodeCounts;
import mlfs.selection.counting.CodedRows;

/**
 * One feature's distinct values within some rows, rising, with running weights. Its zeros are one step, found by
 * subtraction.
 */
final class ValueProfile {
    /** The level of zero, between the codes below and above it. */
    private static final int ZERO = 0;

    /** For each value: its code plus one, or for a value below zero a negative number that rises with the code. */
    private int[] levels = new int[0];
    /** The weight before each value, and after the last. */
    private double[] running = new double[1];

    private int length;
    private double missing;

    /**
     * Becomes the profile of a tally's entries, which are all of one feature, in rows of the given count and weight.
     */
    ValueProfile set(CodedRows coded, CodeCounts tally, int from, int to, int rowCount, double weight) {
        if (levels.length < to - from + 1) {
            levels = new int[to - from + 1];
            running = new double[to - from + 2];
        }
        int zeros = rowCount;
        double stored = 0;
        for (int entry = from; entry < to; entry++) {
            zeros -= tally.counts()[entry];
            stored += tally.weight(entry);
        }
        int[] codes = tally.codes();
        boolean hasMissing = to > from && coded.isMissing(codes[to - 1]);
        int known = hasMissing ? to - 1 : to;
        missing = hasMissing ? tally.weight(known) : 0;
        length = 0;
        int entry = from;
        for (; entry < known && coded.isBelowZero(codes[entry]); entry++) {
            add(codes[entry] - Integer.MAX_VALUE, tally.weight(entry));
        }
        if (zeros > 0) {
            add(ZERO, weight - stored);
        }
        for (; entry < known; entry++) {
            add(codes[entry] + 1, tally.weight(entry));
        }
        return this;
    }

    private void add(int level, double weight) {
        levels[length] = level;
        running[length + 1] = running[length] + weight;
        length++;
    }

    double zeroWeight() {
        int zero = Arrays.binarySearch(levels, 0, length, ZERO);
        return zero < 0 ? 0 : running[zero + 1] - running[zero];
    }

    /** Equal for features that score equally for every label whose rows have only zeros in them. */
    DoubleBuffer signature(boolean numeric) {
        int zero = Arrays.binarySearch(levels, 0, length, ZERO);
        if (zero < 0) {
            return DoubleBuffer.allocate(0);
        }
        if (numeric) {
            return DoubleBuffer.wrap(
                    new double[] {-1, zero, length, running[zero], running[zero + 1], running[length], missing});
        }
        double[] weights = Arrays.copyOf(running, length + 2);
        weights[length + 1] = missing;
        return DoubleBuffer.wrap(weights);
    }

    /** Fills the table with a row for each value. {@code positives} is the profile of the rows that have the label. */
    void tabulate(ValueProfile positives, ContingencyTable table) {
        table.reset(missing - positives.missing, positives.missing);
        int next = 0;
        for (int place = 0; place < length; place++) {
            double positive = 0;
            if (next < positives.length && positives.levels[next] == levels[place]) {
                positive = positives.running[next + 1] - positives.running[next];
                next++;
            }
            table.add(running[place + 1] - running[place] - positive, positive);
        }
    }

    /** Fills the table with a row for each bin that MDL finds. */
    void discretize(ValueProfile positives, Discretizer discretizer, ContingencyTable table) {
        table.reset(missing - positives.missing, positives.missing);
        discretizer.reset();
        int place = 0;
        for (int next = 0; next < positives.length; next++) {
            place = Arrays.binarySearch(levels, place, length, positives.levels[next]);
            discretizer.endSegment(place, running[place], positives.running[next]);
            place++;
            discretizer.endSegment(place, running[place], positives.running[next + 1]);
        }
        discretizer.endSegment(length, running[length], positives.running[positives.length]);
        discretizer.addBins(table);
    }
}
