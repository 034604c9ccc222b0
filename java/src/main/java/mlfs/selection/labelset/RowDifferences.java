package mlfs.selection.labelset;

import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.IntStream;
import mlfs.common.Order;
import mlfs.data.Column;
import mlfs.data.Feature;
import mlfs.data.SparseRows;
import mlfs.selection.Ranking;

/** How two rows differ in each column, from 0 to 1, as in Weka's ReliefF. Their distance is the sum. */
final class RowDifferences {
    interface Visitor {
        void visit(int column, double difference);
    }

    private final List<Column> columns;
    private final SparseRows rows;
    /** How many values a nominal column has; 0 for a numeric one. */
    private final int[] valueCounts;

    private final double[] least;
    private final double[] widths;
    private final double[] fromZero;

    RowDifferences(List<Feature> described, List<Column> columns, int rowCount) {
        this.columns = columns;
        rows = SparseRows.of(columns, rowCount);
        valueCounts = described.stream().mapToInt(one -> one.values().size()).toArray();
        least = new double[columns.size()];
        widths = new double[columns.size()];
        fromZero = new double[rowCount];
        for (int index = 0; index < columns.size(); index++) {
            Column column = columns.get(index);
            DoubleSummaryStatistics range = column.range(rowCount);
            least[index] = range.getMin();
            widths[index] = range.getMax() - range.getMin();
            for (int entry = 0; entry < column.size(); entry++) {
                fromZero[column.rows()[entry]] += difference(index, 0, column.value(entry));
            }
        }
    }

    private double difference(int column, double first, double second) {
        boolean known = !Double.isNaN(first) && !Double.isNaN(second);
        if (valueCounts[column] > 0) {
            return known ? (first == second ? 0 : 1) : 1 - 1.0 / valueCounts[column];
        }
        if (known) {
            return Math.abs(scaled(column, first) - scaled(column, second));
        }
        double other = scaled(column, Double.isNaN(first) ? second : first);
        return Double.isNaN(other) ? 1 : Math.max(other, 1 - other);
    }

    /** A column without zeros may lie far from zero, which must not drown the differences of its cells. */
    private double scaled(int column, double cell) {
        return Math.max(0, Math.min(1, (cell - least[column]) / Math.max(widths[column], Double.MIN_NORMAL)));
    }

    /** Visits the columns where either row has a cell. In all others the two do not differ. */
    void compare(int first, int second, Visitor visitor) {
        int one = rows.starts()[first];
        int other = rows.starts()[second];
        while (one < rows.starts()[first + 1] || other < rows.starts()[second + 1]) {
            int oneColumn = one < rows.starts()[first + 1] ? rows.columns()[one] : Integer.MAX_VALUE;
            int otherColumn = other < rows.starts()[second + 1] ? rows.columns()[other] : Integer.MAX_VALUE;
            int column = Math.min(oneColumn, otherColumn);
            double oneCell = oneColumn == column ? rows.value(one++) : 0;
            double otherCell = otherColumn == column ? rows.value(other++) : 0;
            visitor.visit(column, difference(column, oneCell, otherCell));
        }
    }

    /**
     * The {@code count} others {@code among} some rows that are nearest to one, the earlier of two equally near. A
     * distance is that of each row from zero, corrected where both have a cell, so only the row's own columns are read.
     */
    int[] nearest(int row, int[] among, int count) {
        double[] distances = fromZero.clone();
        for (int cell = rows.starts()[row]; cell < rows.starts()[row + 1]; cell++) {
            correct(rows.columns()[cell], rows.value(cell), distances);
        }
        distances[row] = Double.POSITIVE_INFINITY;
        double[] keys = new double[among.length];
        Arrays.setAll(keys, place -> Ranking.key(-distances[among[place]]));
        return IntStream.of(Order.highest(keys, Math.min(count, among.length - 1)))
                .map(place -> among[place])
                .toArray();
    }

    private void correct(int index, double own, double[] distances) {
        Column column = columns.get(index);
        double alone = difference(index, own, 0);
        if (column.isBinary()) {
            for (int other : column.rows()) {
                distances[other] -= 2 * alone;
            }
            return;
        }
        for (int entry = 0; entry < column.size(); entry++) {
            double other = column.value(entry);
            distances[column.rows()[entry]] += difference(index, own, other) - alone - difference(index, 0, other);
        }
    }
}
