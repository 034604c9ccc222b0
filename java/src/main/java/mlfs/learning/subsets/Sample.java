package mlfs.learning.subsets;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import mlfs.data.Column;
import mlfs.data.Dataset;
import mlfs.data.RowGroups;
import mlfs.selection.Problem;

/**
 * One label's rows, each weighted by how much of an independent observation it is.
 *
 * <p>A few groups that differ in the label's rate, such as batches, get an intercept each, so that the evidence comes
 * from within them. Otherwise a group of m rows counts as {@code m / (1 + (m - 1) r)}, where r is the correlation of
 * the label within groups. That is exact for a feature that is constant in a group, and cautious for any other.
 */
final class Sample {
    private static final double NEAR_COPY = 0.9;
    private static final int MOST_INTERCEPTS = 100;

    /** Beyond this correlation the intercepts are so large that Laplace's approximation fails. */
    private static final double MOST_CORRELATION_FOR_INTERCEPTS = 0.5;

    final Terms terms;
    final int rowCount;
    final Column[] columns;
    final boolean[] positive;
    final double[] weights;
    final List<Column> intercepts = new ArrayList<>();
    double interceptScale;

    /** {@code copies} and {@code groups} number all rows of the data, as {@link RowGroups} does. */
    Sample(Terms terms, Dataset data, Problem problem, int[] copies, int[] groups) {
        this.terms = terms;
        int[] rows =
                problem.rows() == null ? IntStream.range(0, data.rowCount()).toArray() : problem.rows();
        rowCount = rows.length;
        columns = terms.columns.stream()
                .map(column -> problem.rows() == null ? column : column.within(rows))
                .toArray(Column[]::new);
        positive = new boolean[rowCount];
        IntStream.of(problem.positives()).forEach(row -> positive[Arrays.binarySearch(rows, row)] = true);
        weights = IntStream.of(rows).mapToDouble(data::weight).toArray();
        if (data.weights() != null) {
            // Kish's effective size, so that the weights' unit makes no evidence.
            double mean = Arrays.stream(weights).average().orElseThrow();
            double squares = Arrays.stream(weights)
                    .map(weight -> weight / mean * weight / mean)
                    .sum();
            Arrays.setAll(weights, row -> weights[row] / mean * rowCount / squares);
        }
        allowFor(copies, rows, false);
        allowFor(groups, rows, true);
    }

    private void allowFor(int[] groupOf, int[] rows, boolean mayHaveIntercepts) {
        int count = RowGroups.count(groupOf);
        if (count == groupOf.length) {
            return;
        }
        int[] sizes = new int[count];
        double[] positives = new double[count];
        double[] totals = new double[count];
        for (int row = 0; row < rowCount; row++) {
            int group = groupOf[rows[row]];
            sizes[group]++;
            positives[group] += positive[row] ? 1 : 0;
            totals[group] += weights[row];
        }
        int[] present =
                IntStream.range(0, count).filter(group -> sizes[group] > 0).toArray();
        if (present.length == rowCount) {
            return;
        }
        double rate = Arrays.stream(positives).sum() / rowCount;
        double variance = rate * (1 - rate) * rowCount / (rowCount - 1);
        double within = IntStream.of(present)
                        .mapToDouble(group -> positives[group] * (1 - positives[group] / sizes[group]))
                        .sum()
                / (rowCount - present.length);
        double correlation = Math.max(0, 1 - within / variance);
        if (mayHaveIntercepts && present.length <= MOST_INTERCEPTS && correlation <= MOST_CORRELATION_FOR_INTERCEPTS) {
            for (int group : present) {
                intercepts.add(Column.ones(IntStream.range(0, rowCount)
                        .filter(row -> groupOf[rows[row]] == group)
                        .toArray()));
            }
            // The groups' variance in log odds, and as much again as could hide in the noise of their rates.
            double spread = (correlation / (1 - correlation) + (double) present.length / rowCount) / variance;
            interceptScale = Math.sqrt(2 * spread);
            return;
        }
        Arrays.setAll(weights, row -> weights[row] / (1 + Math.max(0, totals[groupOf[rows[row]]] - 1) * correlation));
    }

    boolean areNearCopies(Term first, Term second) {
        return Math.abs(correlation(columns[first.columns()[0]], columns[second.columns()[0]])) >= NEAR_COPY;
    }

    /** Pearson's, with every row counted once. */
    double correlation(Column first, Column second) {
        return covariance(first, second) / Math.sqrt(covariance(first, first) * covariance(second, second));
    }

    private double covariance(Column first, Column second) {
        double products = 0;
        for (int one = 0, two = 0; one < first.size() && two < second.size(); ) {
            int ahead = first.rows()[one] - second.rows()[two];
            products += ahead == 0 ? first.value(one) * second.value(two) : 0;
            one += ahead <= 0 ? 1 : 0;
            two += ahead >= 0 ? 1 : 0;
        }
        return products - sum(first) * sum(second) / rowCount;
    }

    private static double sum(Column column) {
        double sum = 0;
        for (int entry = 0; entry < column.size(); entry++) {
            sum += column.value(entry);
        }
        return sum;
    }

    /** Whether any of these rows has the variable. */
    boolean has(int variable) {
        for (Term term : terms.byVariable.get(variable)) {
            if (columns[term.columns()[0]].size() > 0) {
                return true;
            }
        }
        return false;
    }
}
