package mlfs.learning.linear;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import mlfs.data.Column;
import mlfs.data.Dataset;
import mlfs.data.RowSets;

/** The rows in which any of some columns has a cell. A few rare words touch few rows, and all the others are alike. */
public final class TouchedRows {
    private final long[] bits;

    /** For each word of {@code bits}, the touched rows before it. */
    private final int[] before;

    public TouchedRows(List<Column> columns, int rowCount) {
        bits = new long[rowCount / Long.SIZE + 1];
        for (Column column : columns) {
            for (int row : column.rows()) {
                bits[row / Long.SIZE] |= 1L << row;
            }
        }
        before = new int[bits.length + 1];
        for (int word = 0; word < bits.length; word++) {
            before[word + 1] = before[word] + Long.bitCount(bits[word]);
        }
    }

    /** A problem of one label in which the negative rows without any cell are one last row, with all their weight. */
    static Dataset merge(Dataset problem) {
        List<Column> all = new ArrayList<>(problem.features());
        all.addAll(problem.labels());
        if (all.stream().anyMatch(column -> column.size() >= problem.rowCount() - 1)) {
            return problem;
        }
        TouchedRows touched = new TouchedRows(all, problem.rowCount());
        if (touched.count() > 0.9 * problem.rowCount()) {
            return problem;
        }
        int[] rows = touched.rows();
        double[] weights = new double[rows.length + 1];
        for (int place = 0; place < rows.length; place++) {
            weights[place] = problem.weight(rows[place]);
        }
        weights[rows.length] = problem.weights() == null
                ? problem.rowCount() - rows.length
                : IntStream.of(RowSets.difference(
                                IntStream.range(0, problem.rowCount()).toArray(), rows))
                        .mapToDouble(problem::weight)
                        .sum();
        return new Dataset(
                problem.name(),
                problem.schema(),
                weights.length,
                touched.renumber(problem.features()),
                touched.renumber(problem.labels()),
                weights,
                Map.of());
    }

    private int count() {
        return before[bits.length];
    }

    /** Rising. */
    public int[] rows() {
        int[] rows = new int[count()];
        int place = 0;
        for (int word = 0; word < bits.length; word++) {
            for (long left = bits[word]; left != 0; left &= left - 1) {
                rows[place++] = word * Long.SIZE + Long.numberOfTrailingZeros(left);
            }
        }
        return rows;
    }

    /** The columns, with each row numbered by its place among the touched ones. */
    public List<Column> renumber(List<Column> columns) {
        return columns.stream().map(this::renumber).toList();
    }

    private Column renumber(Column column) {
        int[] places = column.rows().clone();
        for (int entry = 0; entry < places.length; entry++) {
            int row = places[entry];
            places[entry] = before[row / Long.SIZE] + Long.bitCount(bits[row / Long.SIZE] & (1L << row) - 1);
        }
        return new Column(places, column.values());
    }
}
