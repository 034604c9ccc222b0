package mlfs.learning.budget;

import java.util.Arrays;
import mlfs.data.Column;

/**
 * Gathers the cells of some columns in some rows, for one thread. It reads the rows or the columns, whichever is less
 * work.
 */
final class CellGatherer {
    /** Cells that are read by row must then be sorted into columns, which makes each this many times as dear. */
    private static final int COST_BY_ROW = 2;

    private final TrainingRows rows;

    /** The wanted columns. Every cell is tested against these bits, which unlike the places fit in a cache. */
    private final long[] wanted;

    private final int[] places;

    /** By row, its place among the drawn rows, or -1. */
    private final int[] rowPlaces;

    // The cells found.
    private int[] entries = new int[0];
    private int[] owners = new int[0];

    CellGatherer(TrainingRows rows) {
        this.rows = rows;
        places = new int[rows.amounts().length];
        wanted = new long[places.length / Long.SIZE + 1];
        rowPlaces = new int[rows.weights().length];
        Arrays.fill(rowPlaces, -1);
    }

    /**
     * The columns in the first {@code count} of the drawn rows, each row numbered by its place among those. The cells
     * may be in any order, which is all the same to a solver.
     */
    Column[] gather(int[] columns, int[] drawn, int count) {
        long saved = 0;
        for (int i = 0; i < count; i++) {
            saved += (long) COST_BY_ROW
                    * (rows.byRow().starts()[drawn[i] + 1] - rows.byRow().starts()[drawn[i]]);
        }
        for (int place = 0; place < columns.length && saved > 0; place++) {
            saved -= rows.scaled().columns().get(columns[place]).size();
        }
        return saved > 0 ? byColumn(columns, drawn, count) : byRow(columns, drawn, count);
    }

    private Column[] byColumn(int[] columns, int[] drawn, int count) {
        for (int i = 0; i < count; i++) {
            rowPlaces[drawn[i]] = i;
        }
        int[] ownRows = new int[count + 1];
        double[] ownValues = new double[count + 1];
        Column[] gathered = new Column[columns.length];
        for (int place = 0; place < columns.length; place++) {
            Column column = rows.scaled().columns().get(columns[place]);
            int[] cells = column.rows();
            double[] values = column.values();
            int found = 0;
            for (int entry = 0; entry < cells.length; entry++) {
                int row = rowPlaces[cells[entry]];
                ownRows[found] = row;
                if (values != null) {
                    ownValues[found] = values[entry];
                }
                found += ~row >>> 31;
            }
            gathered[place] =
                    new Column(Arrays.copyOf(ownRows, found), values == null ? null : Arrays.copyOf(ownValues, found));
        }
        for (int i = 0; i < count; i++) {
            rowPlaces[drawn[i]] = -1;
        }
        return gathered;
    }

    private Column[] byRow(int[] columns, int[] drawn, int count) {
        for (int place = 0; place < columns.length; place++) {
            places[columns[place]] = place;
            wanted[columns[place] / Long.SIZE] |= 1L << columns[place];
        }
        int[] ends = find(drawn, count);
        int[] sizes = new int[columns.length];
        for (int at = 0; count > 0 && at < ends[count - 1]; at++) {
            owners[at] = places[owners[at]];
            sizes[owners[at]]++;
        }
        boolean binary = rows.byRow().values() == null;
        int[][] ownRows = new int[columns.length][];
        double[][] values = new double[columns.length][];
        for (int place = 0; place < columns.length; place++) {
            ownRows[place] = new int[sizes[place]];
            values[place] = binary ? null : new double[sizes[place]];
            sizes[place] = 0;
            wanted[columns[place] / Long.SIZE] = 0;
        }
        for (int i = 0, at = 0; i < count; i++) {
            for (; at < ends[i]; at++) {
                int place = owners[at];
                if (!binary) {
                    values[place][sizes[place]] = rows.value(drawn[i], entries[at]);
                }
                ownRows[place][sizes[place]++] = i;
            }
        }
        Column[] gathered = new Column[columns.length];
        Arrays.setAll(gathered, place -> new Column(ownRows[place], values[place]));
        return gathered;
    }

    /** Lists the wanted cells with their columns, and returns where each row's cells end in that list. */
    private int[] find(int[] drawn, int count) {
        int[] starts = rows.byRow().starts();
        int[] columns = rows.byRow().columns();
        int[] ends = new int[count];
        int found = 0;
        for (int i = 0; i < count; i++) {
            int from = starts[drawn[i]];
            int to = starts[drawn[i] + 1];
            if (entries.length < found + to - from) {
                entries = Arrays.copyOf(entries, Math.max(2 * found, found + to - from));
                owners = Arrays.copyOf(owners, entries.length);
            }
            for (int entry = from; entry < to; entry++) {
                // Written whether wanted or not, since a branch here could not be predicted.
                int column = columns[entry];
                entries[found] = entry;
                owners[found] = column;
                found += (int) (wanted[column >>> 6] >>> column) & 1;
            }
            ends[i] = found;
        }
        return ends;
    }
}
