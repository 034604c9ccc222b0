package mlfs.selection.counting;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import mlfs.common.InputException;
import mlfs.data.Column;

/**
 * The non-zero cells by row, each as a code that stands for one value of one feature. Codes rise with the feature, and
 * within it with the value; a missing cell has the feature's last code. Empty columns have no codes.
 */
public final class CodedRows {
    /** Row {@code r} has the codes from {@code starts[r]} up to {@code starts[r + 1]}. */
    final int[] starts;

    final int[] codes;
    /** The features that are not empty. A place in this array is a slot. */
    private final int[] features;

    private final int[] firstCodes;
    private final int[] firstAboveZero;
    private final boolean[] hasMissing;
    private final int[] slots;

    public CodedRows(List<Column> columns, int rowCount) {
        features = IntStream.range(0, columns.size())
                .filter(feature -> columns.get(feature).size() > 0)
                .toArray();
        starts = new int[rowCount + 1];
        long cells = 0;
        for (int feature : features) {
            cells += columns.get(feature).size();
            for (int row : columns.get(feature).rows()) {
                starts[row + 1]++;
            }
        }
        if (cells >= Integer.MAX_VALUE) {
            throw new InputException("The data has " + cells + " non-zero cells, more than can be ranked ("
                    + Integer.MAX_VALUE + "). Use --sample.");
        }
        for (int row = 0; row < rowCount; row++) {
            starts[row + 1] += starts[row];
        }
        codes = new int[(int) cells];
        firstCodes = new int[features.length + 1];
        firstAboveZero = new int[features.length];
        hasMissing = new boolean[features.length];
        int[] next = starts.clone();
        for (int slot = 0; slot < features.length; slot++) {
            encode(slot, columns.get(features[slot]), next);
        }
        slots = new int[firstCodes[features.length]];
        for (int slot = 0; slot < features.length; slot++) {
            Arrays.fill(slots, firstCodes[slot], firstCodes[slot + 1], slot);
        }
    }

    private void encode(int slot, Column column, int[] next) {
        int first = firstCodes[slot];
        int[] rows = column.rows();
        if (column.isBinary()) {
            for (int row : rows) {
                codes[next[row]++] = first;
            }
            firstAboveZero[slot] = first;
            firstCodes[slot + 1] = first + 1;
            return;
        }
        double[] distinct = distinct(column.values());
        for (int entry = 0; entry < rows.length; entry++) {
            codes[next[rows[entry]]++] = first + Arrays.binarySearch(distinct, column.values()[entry]);
        }
        int zero = Arrays.binarySearch(distinct, 0.0);
        firstAboveZero[slot] = first + (zero < 0 ? -zero - 1 : zero);
        firstCodes[slot + 1] = first + distinct.length;
        hasMissing[slot] = Double.isNaN(distinct[distinct.length - 1]);
    }

    /** Rising, with NaN last. */
    static double[] distinct(double[] values) {
        double[] sorted = values.clone();
        Arrays.sort(sorted);
        int count = 1;
        for (int i = 1; i < sorted.length; i++) {
            if (Double.compare(sorted[i], sorted[count - 1]) != 0) {
                sorted[count++] = sorted[i];
            }
        }
        return Arrays.copyOf(sorted, count);
    }

    /** Each code's weight in the given rows. Null weights are all 1. */
    public double[] weigh(int[] rows, double[] rowWeights) {
        double[] weights = new double[codeCount()];
        for (int row : rows) {
            double weight = rowWeights == null ? 1 : rowWeights[row];
            for (int cell = starts[row], end = starts[row + 1]; cell < end; cell++) {
                weights[codes[cell]] += weight;
            }
        }
        return weights;
    }

    public int rowCount() {
        return starts.length - 1;
    }

    public int codeCount() {
        return slots.length;
    }

    public int slotCount() {
        return features.length;
    }

    public int slot(int code) {
        return slots[code];
    }

    public int feature(int slot) {
        return features[slot];
    }

    /** The slot's codes run from this one up to the next slot's first. */
    public int firstCode(int slot) {
        return firstCodes[slot];
    }

    public boolean isBelowZero(int code) {
        return code < firstAboveZero[slots[code]];
    }

    public boolean isMissing(int code) {
        return hasMissing[slots[code]] && code == firstCodes[slots[code] + 1] - 1;
    }
}
