package mlfs.learning.budget;

import java.util.Arrays;
import java.util.stream.IntStream;
import mlfs.common.Order;
import mlfs.data.SparseRows;
import mlfs.selection.Problem;

/**
 * Finds a label's candidates: the columns that would enter an L1 path first if each were alone. It reads the cells of
 * the label's positive rows. A column that none of them has can only count against the label, and the more the commoner
 * it is, so of those only the commonest are looked at.
 */
final class CandidateScreen {
    /** A word's rate of the label starts from the label's own, as if seen in this many rows. */
    private static final double PRIOR_ROWS = 3;

    /** What a column that tells nothing alone is granted, since it may tell beside others. */
    private static final double LEAST_ODDS = 0.5;

    private static final int COMMONEST = 2000;

    private final TrainingRows rows;
    private final double[] totals;
    private final int[] commonest;
    private final ThreadLocal<ColumnSums> ofPositives;
    private final ThreadLocal<ColumnSums> ofProblem;

    CandidateScreen(TrainingRows rows) {
        this.rows = rows;
        ofPositives = ThreadLocal.withInitial(ColumnSums::new);
        ofProblem = ThreadLocal.withInitial(ColumnSums::new);
        ColumnSums all = new ColumnSums();
        all.sum(IntStream.range(0, rows.weights().length).toArray());
        totals = all.sums;
        commonest = Order.highest(Arrays.stream(totals).map(Math::abs).toArray(), COMMONEST);
    }

    /** At most {@code most} candidates, best first, for a problem that {@link TrainingRows#weigh} has weighed. */
    ScreenedColumns candidates(Problem problem, int most) {
        ColumnSums positives = ofPositives.get();
        positives.sum(problem.positives());
        double[] sums = totals;
        if (problem.rows() == null) {
            for (int rank = 0; rank < Math.min(most, commonest.length); rank++) {
                positives.list(commonest[rank]);
            }
        } else {
            ColumnSums own = ofProblem.get();
            own.sum(problem.rows());
            sums = own.sums;
            for (int place = 0; place < own.count; place++) {
                positives.list(own.columns[place]);
            }
        }
        int[] columns = Arrays.copyOf(positives.columns, positives.count);
        double all = problem.positiveWeight() + problem.negativeWeight();
        double rate = problem.positiveWeight() / all;
        double[] freedom = new double[columns.length];
        double[] lean = new double[columns.length];
        double[] entry = new double[columns.length];
        for (int place = 0; place < columns.length; place++) {
            double hits = positives.sums[columns[place]];
            double total = sums[columns[place]];
            double excess = hits - rate * total;
            lean[place] = excess / (all * rate * (1 - rate));
            // For two normal classes of the scaled columns' spread, this is about the log-ratio too.
            double odds = rows.amounts()[columns[place]] ? logRatio(hits, total, rate) : 2 * Math.abs(lean[place]);
            freedom[place] = (LEAST_ODDS + odds) / (LEAST_ODDS + 1);
            entry[place] = Math.abs(excess) * freedom[place];
        }
        int[] best = IntStream.of(Order.highest(entry, most))
                .filter(place -> entry[place] > 1e-9 * problem.positiveWeight())
                .toArray();
        return new ScreenedColumns(columns, freedom, lean, best.length == 0 ? 0 : entry[best[0]]).keep(best);
    }

    /** How far a word moves the label's log-odds, either way, with little trust in a word of few rows. */
    private static double logRatio(double hits, double total, double rate) {
        if (hits <= rate * total) {
            return Math.log((rate * total + 1) / (hits + 1));
        }
        double misses = Math.max(0, total - hits);
        return Math.log((hits + PRIOR_ROWS * rate) / (misses + PRIOR_ROWS * (1 - rate)) * (1 - rate) / rate);
    }

    /** The weighted sum of each column over some rows, with a list of the columns that those rows have. */
    private final class ColumnSums {
        private final double[] sums = new double[rows.amounts().length];
        private final boolean[] listed = new boolean[sums.length];
        private final int[] columns = new int[sums.length];
        private int count;

        void sum(int[] summed) {
            for (int place = 0; place < count; place++) {
                sums[columns[place]] = 0;
                listed[columns[place]] = false;
            }
            count = 0;
            SparseRows cells = rows.byRow();
            for (int row : summed) {
                double weight = rows.weights()[row];
                for (int entry = cells.starts()[row]; weight > 0 && entry < cells.starts()[row + 1]; entry++) {
                    list(cells.columns()[entry]);
                    sums[cells.columns()[entry]] += weight * rows.value(row, entry);
                }
            }
        }

        void list(int column) {
            if (!listed[column]) {
                listed[column] = true;
                columns[count++] = column;
            }
        }
    }
}
