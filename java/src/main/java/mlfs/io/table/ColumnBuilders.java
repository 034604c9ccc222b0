package mlfs.io.table;

import java.util.Arrays;
import mlfs.data.Column;

/**
 * Many columns that are filled row by row. A sparse row touches columns far apart in memory, so the rows of cells that
 * are 1 first gather in one small array, which stays in the processor's cache.
 */
public final class ColumnBuilders {
    private static final int BATCH = 32;
    private static final int MOST_BATCHED = 1 << 14;

    private Column.Builder[] columns = {};
    private int[] batches = {};
    private byte[] batched = {};

    public ColumnBuilders(int count) {
        growTo(count);
    }

    public void growTo(int count) {
        columns = Arrays.copyOf(columns, count);
        batched = Arrays.copyOf(batched, Math.min(count, MOST_BATCHED));
        batches = Arrays.copyOf(batches, batched.length * BATCH);
    }

    public void add(int index, int row, double value) {
        if (value == 1) {
            addOne(index, row);
        } else if (value != 0) {
            flushed(index).add(row, value);
        }
    }

    public void addOne(int index, int row) {
        if (index >= batched.length) {
            flushed(index).add(row, 1);
            return;
        }
        batches[index * BATCH + batched[index]] = row;
        if (++batched[index] == BATCH) {
            flushed(index);
        }
    }

    private Column.Builder flushed(int index) {
        if (columns[index] == null) {
            columns[index] = new Column.Builder();
        }
        Column.Builder column = columns[index];
        if (index < batched.length) {
            int start = index * BATCH;
            for (int at = start, end = start + batched[index]; at < end; at++) {
                column.add(batches[at], 1);
            }
            batched[index] = 0;
        }
        return column;
    }

    public Column build(int index) {
        boolean untouched = columns[index] == null && (index >= batched.length || batched[index] == 0);
        return untouched ? Column.EMPTY : flushed(index).build();
    }
}
