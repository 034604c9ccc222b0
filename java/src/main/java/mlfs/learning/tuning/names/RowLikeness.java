package mlfs.learning.tuning.names;

import java.util.Arrays;
import java.util.List;
import mlfs.data.Column;

/** Works a {@link Likeness} out for all rows, in time that follows its features' cells. For one thread. */
final class RowLikeness {
    private final List<Column> cells;
    private final double[] sums;
    private final long[] touched;

    RowLikeness(List<Column> cells, int rowCount) {
        this.cells = cells;
        sums = new double[rowCount];
        touched = new long[rowCount / Long.SIZE + 1];
    }

    Column of(Likeness likeness) {
        if (likeness.size() == 0) {
            return Column.EMPTY;
        }
        for (int place = 0; place < likeness.size(); place++) {
            Column column = cells.get(likeness.features()[place]);
            int[] rows = column.rows();
            for (int entry = 0; entry < rows.length; entry++) {
                sums[rows[entry]] += likeness.weights()[place] * column.value(entry);
                touched[rows[entry] / Long.SIZE] |= 1L << rows[entry];
            }
        }
        int[] rows = java.util.BitSet.valueOf(touched).stream().toArray();
        Arrays.fill(touched, 0);
        double[] values = new double[rows.length];
        for (int entry = 0; entry < rows.length; entry++) {
            values[entry] = sums[rows[entry]];
            sums[rows[entry]] = 0;
        }
        return new Column(rows, values);
    }
}
