package mlfs.learning.budget;

import java.util.Arrays;
import mlfs.data.Column;

/** Gathers the cells of some columns in some rows, for one thread. It reads those rows, however long the columns are. */
final class CellGatherer {
    private final TrainingRows rows;

    /** The wanted columns. Every cell is tested against these bits, which unlike the places fit in a cache. */
    private final long[] wanted;

    private final int[] places;

    // The cells found.
    private int[] entries = new int[0];
    private int[] owners = new int[0];

    CellGatherer(TrainingRows rows) {
        this.rows = rows;
        places = new int[rows.amounts().length];
        wanted = new long[places.length / Long.SIZE + 1];
    }

    /** The columns in the first {@code count} of the drawn rows, each row numbered by its place among those. */
    Column[] gather(int[] columns, int[] drawn, int count) {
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
