package mlfs.learning.adaptation;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import mlfs.common.Job;
import mlfs.data.Column;
import mlfs.data.Feature;
import mlfs.data.SparseRows;

/**
 * Finds the training rows that Weka's linear search would. The squared distance of two rows is that of each from zero,
 * corrected where both have a cell, so a query walks only the columns of its own non-zeros. That sum rounds differently
 * from Weka's, so the few rows that it lets through are measured again in Weka's order.
 */
final class NeighbourSearch {
    private static final int QUERIES_PER_TASK = 64;

    /** Far above the rounding error of the quick sum, as a share of its terms. */
    private static final double SLACK = 1e-9;

    private final List<Column> columns;
    private final SparseRows rows;
    private final FeatureDistance[] axes;
    private final double[] fromZero;

    /**
     * Each stored cell's {@link FeatureDistance#offset}, for the columns whose correction is a plain product; otherwise
     * null.
     */
    private final double[][] offsets;

    /** Without numeric features every distance is a whole number, so the quick sum is exact. */
    private final boolean exact;

    NeighbourSearch(List<Feature> described, List<Column> columns, int rowCount) {
        this.columns = columns;
        rows = SparseRows.of(columns, rowCount);
        axes = new FeatureDistance[columns.size()];
        offsets = new double[columns.size()][];
        fromZero = new double[rowCount];
        exact = described.stream().noneMatch(Feature::isNumeric);
        for (int feature = 0; feature < axes.length; feature++) {
            Column column = columns.get(feature);
            FeatureDistance axis = FeatureDistance.of(described.get(feature), column, rowCount);
            axes[feature] = axis;
            for (int entry = 0; entry < column.size(); entry++) {
                fromZero[column.rows()[entry]] += axis.squared(0, column.value(entry));
            }
            if (described.get(feature).values().size() <= 2 && column.missingRows().length == 0) {
                offsets[feature] = IntStream.range(0, column.size())
                        .mapToDouble(entry -> axis.offset(column.value(entry)))
                        .toArray();
            }
        }
    }

    /** For each training row, its nearest among the others. */
    int[][] ofTrainingRows(int count, Job job) {
        return nearest(rows, count, true, job);
    }

    int[][] of(List<Column> queries, int rowCount, int count, Job job) {
        return nearest(SparseRows.of(queries, rowCount), count, false, job);
    }

    private int[][] nearest(SparseRows queries, int count, boolean skipSelf, Job job) {
        int[][] nearest = new int[queries.rowCount()][0];
        job.forEach(count == 0 ? 0 : (nearest.length + QUERIES_PER_TASK - 1) / QUERIES_PER_TASK, task -> {
            double[] corrections = new double[fromZero.length];
            int end = Math.min(nearest.length, (task + 1) * QUERIES_PER_TASK);
            for (int query = task * QUERIES_PER_TASK; query < end; query++) {
                nearest[query] = nearest(queries, query, count, skipSelf ? query : -1, corrections);
            }
        });
        return nearest;
    }

    private int[] nearest(SparseRows queries, int query, int count, int skipped, double[] corrections) {
        Arrays.fill(corrections, 0);
        double own = 0;
        for (int entry = queries.starts()[query]; entry < queries.starts()[query + 1]; entry++) {
            own += axes[queries.columns()[entry]].squared(queries.value(entry), 0);
            correct(queries.columns()[entry], queries.value(entry), corrections);
        }
        NearestRows nearest = new NearestRows(count);
        double bar = nearest.bar();
        double shrunk = exact ? 1 : 1 - SLACK;
        for (int row = 0; row < corrections.length; row++) {
            double atLeast = (own + fromZero[row]) * shrunk + corrections[row];
            // Written so that a sum that has overflowed lets the row through.
            if (!(atLeast >= bar && atLeast < Double.POSITIVE_INFINITY) && bar > 0 && row != skipped) {
                nearest.offer(row, exact ? atLeast : distance(queries, query, row));
                bar = nearest.bar();
            }
        }
        return nearest.rows();
    }

    private void correct(int feature, double cell, double[] corrections) {
        Column column = columns.get(feature);
        int[] present = column.rows();
        FeatureDistance axis = axes[feature];
        double[] own = offsets[feature];
        if (own != null && !Double.isNaN(cell)) {
            double factor = -2 * axis.offset(cell);
            for (int entry = 0; entry < present.length; entry++) {
                corrections[present[entry]] += factor * own[entry];
            }
            return;
        }
        double alone = axis.squared(cell, 0);
        for (int entry = 0; entry < present.length; entry++) {
            double other = column.value(entry);
            corrections[present[entry]] += axis.squared(cell, other) - alone - axis.squared(0, other);
        }
    }

    private double distance(SparseRows queries, int query, int row) {
        int first = queries.starts()[query];
        int firstEnd = queries.starts()[query + 1];
        int second = rows.starts()[row];
        int secondEnd = rows.starts()[row + 1];
        double sum = 0;
        while (first < firstEnd || second < secondEnd) {
            int firstFeature = first < firstEnd ? queries.columns()[first] : Integer.MAX_VALUE;
            int secondFeature = second < secondEnd ? rows.columns()[second] : Integer.MAX_VALUE;
            int feature = Math.min(firstFeature, secondFeature);
            sum += axes[feature].squared(
                    firstFeature == feature ? queries.value(first++) : 0,
                    secondFeature == feature ? rows.value(second++) : 0);
        }
        return sum;
    }
}
