package mlfs.data;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import mlfs.data.text.TextFeatures;

/**
 * Finds the copies of a row: those with the same raw text, or the same cells in several continuous columns. Rows that
 * agree only in categories, or in numbers so coarse that chance explains it, are different items that look alike.
 * Rows are compared by 64-bit fingerprints, so the cost is one pass over the cells.
 */
public final class Copies {
    /** The fingerprint of a row that has too little in it to be anyone's copy. */
    static final long NONE = 0;

    private static final int MOST_CATEGORIES = 10;
    private static final int SEVERAL = 2;

    /** Equal numbers mean copies when chance would give fewer equal pairs than this in the whole table. */
    private static final double PAIRS_BY_CHANCE = 0.01;

    /** Beside other features, a text in more than this share of the rows, and this many, is a stock phrase. */
    private static final double STOCK_SHARE = 0.2;

    private static final int LEAST_STOCK_ROWS = 20;

    private final Dataset data;
    private final List<String> texts;
    private final int[] continuous;

    Copies(Dataset data) {
        this.data = data;
        texts = data.asides().isEmpty() ? List.of() : TextFeatures.rawColumns(data);
        continuous = IntStream.range(0, data.featureCount())
                .filter(index -> hasManyValues(data.features().get(index)) && isMeasured(data.feature(index)))
                .toArray();
    }

    /** Unrelated items share their dates, and a copy may well be filed on another day. */
    private static boolean isMeasured(Feature feature) {
        return feature.isNumeric() && !feature.isWord() && feature.kind() != Kind.DATE;
    }

    /** Which of the test rows, which have the training rows' schema, are copies of a training row. */
    public static BitSet among(Dataset train, Dataset test) {
        BitSet found = new BitSet();
        // One row of categories may match by chance, but not a whole table in its order.
        if (train.rowCount() == test.rowCount() && DataDigest.of(train).equals(DataDigest.of(test))) {
            found.set(0, test.rowCount());
            return found;
        }
        Copies copies = new Copies(train);
        if (test.asides().keySet().containsAll(copies.texts)) {
            mark(copies.withoutStockPhrases(copies.ofText(train)), copies.ofText(test), found);
        }
        long[] numbers = copies.ofNumbers(train);
        BitSet equal = new BitSet();
        mark(numbers, copies.ofNumbers(test), equal);
        if (!equal.isEmpty() && copies.isBeyondChance(numbers)) {
            found.or(equal);
        }
        return found;
    }

    private static void mark(long[] known, long[] sought, BitSet found) {
        long[] sorted = LongStream.of(known).sorted().toArray();
        for (int row = 0; row < sought.length; row++) {
            if (sought[row] != NONE && Arrays.binarySearch(sorted, sought[row]) >= 0) {
                found.set(row);
            }
        }
    }

    /** For each way of being a copy, the first row that each row copies, or else the row itself. */
    List<int[]> originals() {
        int[] byText = firstEqual(withoutStockPhrases(ofText(data)));
        long[] numbers = ofNumbers(data);
        int[] byNumbers = firstEqual(numbers);
        boolean repeats = IntStream.range(0, byNumbers.length).anyMatch(row -> byNumbers[row] != row);
        return repeats && isBeyondChance(numbers) ? List.of(byText, byNumbers) : List.of(byText);
    }

    /** Rows that say "no comment" are told apart by their other columns, and as one group would leave no even folds. */
    private long[] withoutStockPhrases(long[] prints) {
        if (texts.isEmpty() || data.schema().features().stream().allMatch(Feature::isWord)) {
            return prints;
        }
        int[] first = firstEqual(prints);
        int[] counts = new int[first.length];
        IntStream.of(first).forEach(row -> counts[row]++);
        double most = Math.max(LEAST_STOCK_ROWS, STOCK_SHARE * first.length);
        return IntStream.range(0, first.length)
                .mapToLong(row -> counts[first[row]] > most ? NONE : prints[row])
                .toArray();
    }

    private long[] ofText(Dataset rows) {
        long[] prints = new long[rows.rowCount()];
        for (String column : texts) {
            List<String> cells = rows.asides().get(column);
            for (int row = 0; row < prints.length; row++) {
                String text = cells.get(row) == null ? "" : cells.get(row).strip();
                if (!text.isEmpty()) {
                    long print = mix(prints[row], column.hashCode());
                    for (int at = 0; at < text.length(); at++) {
                        print = mix(print, text.charAt(at));
                    }
                    prints[row] = print;
                }
            }
        }
        return prints;
    }

    private long[] ofNumbers(Dataset rows) {
        long[] prints = new long[rows.rowCount()];
        int[] known = new int[prints.length];
        for (int index : continuous) {
            Column cells = rows.features().get(index);
            for (int entry = 0; entry < cells.size(); entry++) {
                int row = cells.rows()[entry];
                double value = cells.value(entry);
                prints[row] = mix(mix(prints[row], index), Double.doubleToLongBits(value));
                known[row] += Double.isNaN(value) ? 0 : 1;
            }
        }
        Arrays.setAll(prints, row -> known[row] < SEVERAL ? NONE : prints[row]);
        return prints;
    }

    /** Judged by how often each column's cells agree among rows that differ, as if the columns were independent. */
    private boolean isBeyondChance(long[] prints) {
        int[] first = firstEqual(prints);
        int[] distinct = IntStream.range(0, first.length)
                .filter(row -> first[row] == row && prints[row] != NONE)
                .toArray();
        double pairs = Math.max(1, distinct.length * (distinct.length - 1.0) / 2);
        double expected = pairs;
        for (int next = 0; next < continuous.length && expected >= PAIRS_BY_CHANCE; next++) {
            Column cells = data.features().get(continuous[next]).within(distinct);
            expected *= equalPairs(cells, distinct.length) / pairs;
        }
        return expected < PAIRS_BY_CHANCE;
    }

    private static double equalPairs(Column cells, int rows) {
        double[] sorted = IntStream.range(0, cells.size())
                .mapToDouble(cells::value)
                .sorted()
                .toArray();
        double zeros = rows - sorted.length;
        double pairs = zeros * (zeros - 1) / 2;
        int earlier = 0;
        for (int at = 1; at < sorted.length; at++) {
            earlier = Double.compare(sorted[at], sorted[at - 1]) == 0 ? earlier + 1 : 0;
            pairs += earlier;
        }
        return pairs;
    }

    private static boolean hasManyValues(Column cells) {
        if (cells.isBinary() || cells.size() <= MOST_CATEGORIES) {
            return false;
        }
        double[] seen = new double[MOST_CATEGORIES];
        int count = 0;
        for (int entry = 0; entry < cells.size(); entry++) {
            double value = cells.value(entry);
            int at = 0;
            while (at < count && seen[at] != value) {
                at++;
            }
            if (at == count && !Double.isNaN(value)) {
                if (count == MOST_CATEGORIES) {
                    return true;
                }
                seen[count++] = value;
            }
        }
        return false;
    }

    /** An open-addressed table of row numbers, since a map of boxed numbers would take ten times the memory. */
    private static int[] firstEqual(long[] prints) {
        int[] slots = new int[2 * prints.length + 1];
        Arrays.fill(slots, -1);
        int[] first = new int[prints.length];
        for (int row = 0; row < prints.length; row++) {
            first[row] = row;
            if (prints[row] != NONE) {
                int slot = Math.floorMod(prints[row], slots.length);
                while (slots[slot] >= 0 && prints[slots[slot]] != prints[row]) {
                    slot = (slot + 1) % slots.length;
                }
                if (slots[slot] < 0) {
                    slots[slot] = row;
                }
                first[row] = slots[slot];
            }
        }
        return first;
    }

    private static long mix(long print, long value) {
        long mixed = (print + 1 ^ value) * 0x9E3779B97F4A7C15L;
        return mixed ^ mixed >>> Integer.SIZE;
    }
}
