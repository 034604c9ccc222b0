package mlfs.data;

import java.lang.ref.WeakReference;
import java.util.Arrays;
import java.util.stream.IntStream;

/** Set operations on rows held as rising arrays. */
public final class RowSets {
    private static volatile WeakReference<int[]> lastAll = new WeakReference<>(null);

    private RowSets() {}

    /** The rows from 0 to {@code count - 1}. Columns without a zero share this array, so nobody may change it. */
    public static int[] all(int count) {
        int[] rows = lastAll.get();
        if (rows == null || rows.length != count) {
            rows = IntStream.range(0, count).toArray();
            lastAll = new WeakReference<>(rows);
        }
        return rows;
    }

    public static int[] intersection(int[] first, int[] second) {
        return filter(first, second, true);
    }

    public static int[] difference(int[] first, int[] second) {
        return second.length == 0 ? first : filter(first, second, false);
    }

    public static int[] union(int[] first, int[] second) {
        int[] added = difference(second, first);
        int[] both = Arrays.copyOf(first, first.length + added.length);
        System.arraycopy(added, 0, both, first.length, added.length);
        Arrays.sort(both);
        return both;
    }

    /** The first index at or after {@code from} whose row is at least {@code row}, found by galloping. */
    public static int seek(int[] rows, int from, int row) {
        if (from >= rows.length || rows[from] >= row) {
            return from;
        }
        int step = 1;
        while (step < rows.length - from && rows[from + step] < row) {
            from += step;
            step *= 2;
        }
        int found = Arrays.binarySearch(rows, from + 1, from + Math.min(step, rows.length - from), row);
        return found >= 0 ? found : -found - 1;
    }

    private static int[] filter(int[] first, int[] second, boolean keepShared) {
        int[] kept = new int[first.length];
        int count = 0;
        int at = 0;
        for (int row : first) {
            at = seek(second, at, row);
            if ((at < second.length && second[at] == row) == keepShared) {
                kept[count++] = row;
            }
        }
        return count == first.length ? first : Arrays.copyOf(kept, count);
    }
}
