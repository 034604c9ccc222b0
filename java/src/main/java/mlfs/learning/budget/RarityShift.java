package mlfs.learning.budget;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import mlfs.data.Column;
import mlfs.data.Dataset;
import mlfs.data.RowSets;
import mlfs.learning.tuning.heldout.FoldMargins;
import mlfs.selection.Problem;
import mlfs.selection.embedded.ElasticNet;

/**
 * Puts the margins of rare and common labels on one scale. A label with a few positives has learnt only a few of its
 * words, so at an equal margin it is likelier than a common one. The shift is a line in the logarithm of the positives,
 * which lets a sample of the labels speak for all.
 *
 * @param usual the logarithm at which a margin stays as it is
 */
record RarityShift(double slope, double usual) {
    static final RarityShift NONE = new RarityShift(0, 0);

    /** Rows with a lower margin are never near the top, and are so many that they would decide the line. */
    private static final double LEAST_MARGIN = -7;

    /** The inverse variance of a Gaussian prior that holds the slope near zero. */
    private static final double SLOPE_PRECISION = 10;

    private static final double BIN_WIDTH = 0.5;
    private static final double WIDEST_MARGIN = 16;
    private static final double LEAST_MARGIN_SLOPE = 0.2;

    /** Held-out rows of one label and class with about one margin. Their weight carries the class as its sign. */
    record Cell(double margin, double logPositives, double signedWeight) {}

    /** What is added to the margins of a label. */
    double of(Problem problem) {
        return problem.isConstant() ? 0 : slope * (Math.log(problem.positiveWeight()) - usual);
    }

    /**
     * One fold of a label whose problem is weighed by the fold's training rows. It stands for so many {@code labels}.
     */
    static List<Cell> cells(Dataset data, Problem problem, FoldMargins fold, double labels) {
        int bins = bin(WIDEST_MARGIN) + 1;
        double[] weights = new double[2 * bins];
        int[] truth = problem.positives();
        int[] own = problem.rows() == null ? fold.rows() : RowSets.intersection(problem.rows(), fold.rows());
        int touched = 0;
        int positive = 0;
        for (int row : own) {
            touched = RowSets.seek(fold.touched(), touched, row);
            positive = RowSets.seek(truth, positive, row);
            boolean hasMargin = touched < fold.touched().length && fold.touched()[touched] == row;
            int bin = bin(hasMargin ? fold.margins()[touched] : fold.usual());
            weights[positive < truth.length && truth[positive] == row ? bins + bin : bin] += data.weight(row);
        }
        List<Cell> cells = new ArrayList<>();
        for (int at = 0; at < weights.length; at++) {
            if (weights[at] > 0) {
                double margin = at % bins * BIN_WIDTH - WIDEST_MARGIN;
                cells.add(new Cell(
                        margin, Math.log(problem.positiveWeight()), labels * (at < bins ? -weights[at] : weights[at])));
            }
        }
        return cells;
    }

    private static int bin(double margin) {
        return (int)
                Math.round((Math.max(-WIDEST_MARGIN, Math.min(WIDEST_MARGIN, margin)) + WIDEST_MARGIN) / BIN_WIDTH);
    }

    /** A logistic regression of the outcomes on the margin and the logarithm. */
    static RarityShift fit(List<Cell> all) {
        List<Cell> cells =
                all.stream().filter(cell -> cell.margin >= LEAST_MARGIN).toList();
        double[] weights = cells.stream().mapToDouble(Cell::signedWeight).toArray();
        double positives = Arrays.stream(weights).filter(weight -> weight > 0).sum();
        if (positives == 0 || Arrays.stream(weights).allMatch(weight -> weight > 0)) {
            return NONE;
        }
        double usual = cells.stream()
                        .mapToDouble(cell -> Math.max(0, cell.signedWeight) * cell.logPositives)
                        .sum()
                / positives;
        Column[] columns = {
            Column.of(cells.stream().mapToDouble(Cell::margin).toArray()),
            Column.of(cells.stream()
                    .mapToDouble(cell -> cell.logPositives - usual)
                    .toArray())
        };
        ElasticNet solver = new ElasticNet(columns, weights);
        solver.startFrom(new double[] {1, 0}, 0);
        solver.solve(new double[2], new double[] {0, SLOPE_PRECISION}, 1e-6);
        return solver.weight(0) < LEAST_MARGIN_SLOPE
                ? NONE
                : new RarityShift(solver.weight(1) / solver.weight(0), usual);
    }
}
