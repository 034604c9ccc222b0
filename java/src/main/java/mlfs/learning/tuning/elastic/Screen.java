package mlfs.learning.tuning.elastic;

import java.util.Arrays;
import java.util.BitSet;
import java.util.stream.IntStream;
import mlfs.common.Order;
import mlfs.data.SparseRows;
import mlfs.learning.tuning.InnerFold;
import mlfs.selection.Problem;

/**
 * Finds a label's candidates in one fold, and their penalty factors. A few features often carry a label, so one
 * penalty for all would hold those back or let the many weak ones overfit: a column with telling odds is penalised less
 * (Wang and Manning). It reads the cells of the label's positive rows. A column that none of them has can only count
 * against the label, and the more the commoner it is, so of those only the commonest are looked at.
 */
final class Screen {
    /** A word's rate of the label starts from the label's own, as if seen in this many rows. */
    private static final double PRIOR_ROWS = 3;

    /** What a column that tells nothing alone is granted, since it may tell beside others. */
    private static final double LEAST_ODDS = 0.3;

    private final Design design;
    private final double[] weights;
    private final double[] totals;
    private final int[] commonest;
    private final BitSet panel;
    private final double embeddingScale;

    /** {@code panel} holds the features that may be used, or is null for all. */
    Screen(Design design, InnerFold fold, BitSet panel, double embeddingScale) {
        this.embeddingScale = embeddingScale;
        this.design = design;
        this.panel = panel;
        weights = fold.weights();
        Sums all = new Sums(design);
        all.sum(IntStream.range(0, weights.length).toArray(), weights);
        totals = all.sums;
        commonest = Order.highest(Arrays.stream(totals).map(Math::abs).toArray(), totals.length);
    }

    /**
     * The kept columns and at most {@code most} of the {@code allowed} ones, for a problem that the fold has weighed.
     *
     * @param expected by row, the weight that the kept columns expect to be positive; null if there are none
     */
    Candidates candidates(Problem problem, int most, int[] allowed, double[] expected, Sums positives, Sums own) {
        double[] expectedHits = null;
        if (expected != null) {
            own.sum(IntStream.range(0, expected.length).toArray(), expected);
            expectedHits = own.sums.clone();
        }
        positives.sum(problem.positives(), weights);
        double[] sums = totals;
        if (problem.rows() != null) {
            own.sum(problem.rows(), weights);
            sums = own.sums;
        }
        int[] columns = allowed;
        if (columns == null) {
            int[] others = problem.rows() == null ? commonest : own.columns;
            int count = problem.rows() == null ? Math.min(most, commonest.length) : own.count;
            for (int rank = 0; rank < count; rank++) {
                positives.list(others[rank]);
            }
            columns = Arrays.copyOf(positives.columns, positives.count);
        }
        if (panel != null) {
            columns = IntStream.of(columns)
                    .filter(column -> panel.get(design.feature(column)))
                    .toArray();
        }
        double all = problem.positiveWeight() + problem.negativeWeight();
        double rate = problem.positiveWeight() / all;
        double[] scales = new double[columns.length];
        double[] pulls = new double[columns.length];
        for (int place = 0; place < columns.length; place++) {
            int column = columns[place];
            if (column < design.keptWidth) {
                scales[place] = design.priors[column];
                continue;
            }
            double hits = positives.sums[column];
            double usual = expectedHits == null ? rate * sums[column] : expectedHits[column];
            double excess = hits - usual;
            // For two normal classes, the distance of their means is the log-odds ratio of one deviation.
            double odds = design.amounts[column]
                    ? logOddsRatio(hits, sums[column], expectedHits == null || usual <= 0 ? rate : usual / sums[column])
                    : Math.abs(excess) / (all * rate * (1 - rate));
            scales[place] = design.priors[column]
                    * (design.embedded.get(column) ? embeddingScale : (LEAST_ODDS + odds) / (LEAST_ODDS + 1));
            pulls[place] = excess * scales[place];
        }
        Candidates found = new Candidates(columns, scales, pulls);
        return most < columns.length
                ? found.keep(IntStream.concat(
                                IntStream.range(0, design.denseWidth).filter(design::isAlwaysCandidate),
                                IntStream.of(found.strongest(most)).filter(place -> !design.isAlwaysCandidate(place)))
                        .toArray())
                : found;
    }

    /** How far a word moves the label's log-odds, either way, with little trust in a word of few rows. */
    private static double logOddsRatio(double hits, double total, double rate) {
        if (hits <= rate * total) {
            return Math.log((rate * total + 1) / (hits + 1));
        }
        double misses = Math.max(0, total - hits);
        return Math.log((hits + PRIOR_ROWS * rate) / (misses + PRIOR_ROWS * (1 - rate)) * (1 - rate) / rate);
    }

    /** The weighted sum of each column over some rows, with a list of the columns that they have. For one thread. */
    static final class Sums {
        private final Design design;
        private final double[] sums;
        private final boolean[] listed;
        private final int[] columns;
        private int count;

        Sums(Design design) {
            this.design = design;
            sums = new double[design.width()];
            listed = new boolean[sums.length];
            columns = new int[sums.length];
        }

        private void sum(int[] rows, double[] weights) {
            for (int place = 0; place < count; place++) {
                sums[columns[place]] = 0;
                listed[columns[place]] = false;
            }
            count = 0;
            IntStream.range(0, design.denseWidth).forEach(this::list);
            SparseRows cells = design.byRow;
            for (int row : rows) {
                double weight = weights[row];
                if (weight > 0) {
                    float[] dense = design.dense[row];
                    for (int column = 0; column < dense.length; column++) {
                        sums[column] += weight * dense[column];
                    }
                    for (int entry = cells.starts()[row]; entry < cells.starts()[row + 1]; entry++) {
                        list(cells.columns()[entry]);
                        sums[cells.columns()[entry]] += weight * cells.value(entry);
                    }
                }
            }
        }

        private void list(int column) {
            if (!listed[column]) {
                listed[column] = true;
                columns[count++] = column;
            }
        }
    }
}
