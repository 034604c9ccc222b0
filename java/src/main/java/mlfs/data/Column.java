package mlfs.data;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * The non-zero cells of one feature or label, by rising row. A missing cell is NaN, and a nominal cell is the index of
 * its value. The arrays are shared for speed: nobody changes them once they are in a column.
 *
 * @param values one for each of {@code rows}, or null when they are all 1
 */
public record Column(int[] rows, double[] values) {
    private static final int WORTH_SHARING = 1024;

    public static final Column EMPTY = ones(new int[0]);

    public Column {
        if (values != null && allOnes(values)) {
            values = null;
        }
        if (rows.length >= WORTH_SHARING && isFull(rows)) {
            rows = RowSets.all(rows.length);
        }
    }

    private static boolean isFull(int[] rows) {
        for (int entry = rows.length - 1; entry >= 0; entry--) {
            if (rows[entry] != entry) {
                return false;
            }
        }
        return true;
    }

    public static Column ones(int[] rows) {
        return new Column(rows, null);
    }

    public static Column of(double... cells) {
        Builder builder = new Builder();
        for (int row = 0; row < cells.length; row++) {
            builder.add(row, cells[row]);
        }
        return builder.build();
    }

    private static boolean allOnes(double[] values) {
        for (double value : values) {
            if (value != 1) {
                return false;
            }
        }
        return true;
    }

    /** The number of stored cells. */
    public int size() {
        return rows.length;
    }

    /** Whether every cell is 0 or 1, and none missing. */
    public boolean isBinary() {
        return values == null;
    }

    /** Whether every known cell is 0 or 1. */
    public boolean isZeroOne() {
        return values == null || Arrays.stream(values).allMatch(value -> value == 1 || Double.isNaN(value));
    }

    /** The value of the stored cell at {@code entry}, which lies in {@code rows()[entry]}. */
    public double value(int entry) {
        return values == null ? 1 : values[entry];
    }

    /** Any row's value, by binary search. */
    public double at(int row) {
        int entry = Arrays.binarySearch(rows, row);
        return entry < 0 ? 0 : value(entry);
    }

    /** Every row's value. */
    public double[] dense(int rowCount) {
        double[] cells = new double[rowCount];
        for (int entry = 0; entry < rows.length; entry++) {
            cells[rows[entry]] = value(entry);
        }
        return cells;
    }

    /** The least and the greatest known cell, zeros included. Both are 0 if no cell is known. */
    public DoubleSummaryStatistics range(int rowCount) {
        DoubleSummaryStatistics range = IntStream.range(0, size())
                .mapToDouble(this::value)
                .filter(cell -> !Double.isNaN(cell))
                .summaryStatistics();
        if (size() < rowCount || range.getCount() == 0) {
            range.accept(0);
        }
        return range;
    }

    /** The rows that are neither zero nor missing: a label's positives. */
    public int[] presentRows() {
        return values == null ? rows : rowsWhere(entry -> !Double.isNaN(values[entry]));
    }

    public int[] missingRows() {
        return values == null ? EMPTY.rows : rowsWhere(entry -> Double.isNaN(values[entry]));
    }

    private int[] rowsWhere(IntPredicate entries) {
        return IntStream.range(0, rows.length)
                .filter(entries)
                .map(entry -> rows[entry])
                .toArray();
    }

    /** The cells in the given rising rows, each row renumbered as its place among them. */
    public Column within(int[] kept) {
        if (rows.length == 0) {
            return this;
        }
        Builder builder = new Builder();
        int entry = 0;
        int place = 0;
        while (entry < rows.length && place < kept.length) {
            if (rows[entry] == kept[place]) {
                builder.add(place++, value(entry++));
            } else if (rows[entry] < kept[place]) {
                entry = RowSets.seek(rows, entry, kept[place]);
            } else {
                place = RowSets.seek(kept, place, rows[entry]);
            }
        }
        return builder.build();
    }

    /** This column with every known non-zero as 1. */
    public Column presence() {
        if (values == null) {
            return this;
        }
        return new Column(
                rows,
                DoubleStream.of(values)
                        .map(value -> Double.isNaN(value) ? value : 1)
                        .toArray());
    }

    /** This column with row {@code r} moved to {@code position[r]}, or dropped where that is negative. */
    Column moved(int[] position) {
        if (rows.length == 0) {
            return this;
        }
        long[] cells = new long[rows.length];
        int count = 0;
        for (int entry = 0; entry < rows.length; entry++) {
            int row = position[rows[entry]];
            if (row >= 0) {
                cells[count++] = (long) row << Integer.SIZE | entry;
            }
        }
        Arrays.sort(cells, 0, count);
        int[] movedRows = new int[count];
        double[] movedValues = values == null ? null : new double[count];
        for (int i = 0; i < count; i++) {
            movedRows[i] = (int) (cells[i] >>> Integer.SIZE);
            if (values != null) {
                movedValues[i] = values[(int) cells[i]];
            }
        }
        return count == 0 ? EMPTY : new Column(movedRows, movedValues);
    }

    /** Collects cells by rising row. It holds no values until one is other than 1. */
    public static final class Builder {
        /** From this size the cells gather in parts, since growing by half would leave up to a third spare. */
        private static final int PART = 1 << 14;

        private record Part(int[] rows, double[] values) {}

        private List<Part> parts;
        private int[] rows = EMPTY.rows;
        private double[] values;
        private int size;

        /** Adds a cell. A zero is skipped, and so is a second cell for the same row. */
        public void add(int row, double value) {
            if (value == 0 || size > 0 && rows[size - 1] == row) {
                return;
            }
            if (size == rows.length) {
                grow();
            }
            if (values == null && value != 1) {
                values = new double[rows.length];
                Arrays.fill(values, 0, size, 1);
            }
            if (values != null) {
                values[size] = value;
            }
            rows[size++] = row;
        }

        private void grow() {
            if (size < PART) {
                rows = Arrays.copyOf(rows, size + size / 2 + 4);
                values = values == null ? null : Arrays.copyOf(values, rows.length);
                return;
            }
            parts = parts == null ? new ArrayList<>() : parts;
            parts.add(new Part(rows, values));
            rows = new int[PART];
            values = values == null ? null : new double[PART];
            size = 0;
        }

        /** The column so far. The builder lets go of its spare room, so building a whole table needs no second copy. */
        public Column build() {
            if (size == 0) {
                return EMPTY;
            }
            if (parts != null) {
                joinParts();
            } else if (size < rows.length) {
                rows = Arrays.copyOf(rows, size);
                values = values == null ? null : Arrays.copyOf(values, size);
            }
            Column column = new Column(rows, values);
            rows = column.rows;
            return column;
        }

        private void joinParts() {
            int total = size + parts.stream().mapToInt(part -> part.rows.length).sum();
            parts.add(new Part(rows, values));
            rows = new int[total];
            values = values == null ? null : new double[total];
            size = 0;
            for (Part part : parts) {
                int count = Math.min(part.rows.length, total - size);
                System.arraycopy(part.rows, 0, rows, size, count);
                if (part.values != null) {
                    System.arraycopy(part.values, 0, values, size, count);
                } else if (values != null) {
                    Arrays.fill(values, size, size + count, 1);
                }
                size += count;
            }
            parts = null;
        }
    }
}
