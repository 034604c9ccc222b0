package mlfs.learning.linear;

import static mlfs.learning.linear.DesignMatrix.dot;

import java.util.Arrays;
import java.util.concurrent.CancellationException;
import mlfs.selection.embedded.Loss;

/**
 * Minimises LIBLINEAR's primal objective, {@code |w|²/2 + Σ weight · loss}, by a truncated Newton method. The bias is
 * a weight on a column of ones, as with {@code -B 1}. Unlike LIBLINEAR it takes row weights, so that equal rows can be
 * merged.
 */
final class NewtonSolver {
    /** A tenth of LIBLINEAR's default, in its stopping rule. */
    static final double TOLERANCE = 1e-3;

    private static final int MOST_STEPS = 200;
    private static final int MOST_LINE_STEPS = 30;
    private static final double INNER_TOLERANCE = 0.25;
    private static final double LINE_TOLERANCE = 0.2;

    /** Conjugate gradients that take more steps than this show an ill-conditioned problem. */
    private static final int USUAL_INNER_STEPS = 6;

    private final DesignMatrix design;
    private final Loss loss;
    private final double gradientScale;
    private final double[] weights;

    // By row.
    private final double[] signedWeights;
    private final double[] margins;
    private final double[] slopes;
    private final double[] curvatures;
    private final double[] shifts;
    private final double[] searchShifts;

    /** Null unless the problem has proved ill-conditioned, and takes a {@link RowHessian}. */
    private RowMatrix byRow;

    /** The squared lengths of its rows. */
    private double[] lengths;

    /** A row's weight carries its class as its sign. */
    NewtonSolver(DesignMatrix design, double[] signedWeights, Loss loss) {
        this.design = design;
        this.loss = loss;
        this.signedWeights = signedWeights;
        int rows = signedWeights.length;
        margins = new double[rows];
        slopes = new double[rows];
        curvatures = new double[rows];
        shifts = new double[rows];
        searchShifts = new double[rows];
        double negative = 0;
        double positive = 0;
        for (double weight : signedWeights) {
            negative += weight < 0 ? -weight : 0;
            positive += weight < 0 ? 0 : weight;
        }
        double[] gradientAtZero = design.sum(signedWeights);
        gradientScale =
                Math.min(negative, positive) / (negative + positive) * loss.steepnessAtZero() * norm(gradientAtZero);
        weights = new double[design.width() + 1];
        weights[design.width()] = loss.bestConstant(negative, positive);
        Arrays.fill(margins, weights[design.width()]);
        loss.differentiate(margins, signedWeights, slopes, curvatures);
    }

    /** The weights, with the bias last. */
    double[] solve(double tolerance) {
        for (int step = 0; step < MOST_STEPS; step++) {
            if (Thread.currentThread().isInterrupted()) {
                throw new CancellationException("Stopped.");
            }
            double[] gradient = design.sum(slopes);
            add(gradient, 1, weights);
            if (!(norm(gradient) > tolerance * gradientScale)) {
                break;
            }
            double[] direction = newtonDirection(gradient);
            double length = searchLine(dot(weights, direction), dot(direction, direction), dot(gradient, direction));
            add(weights, length, direction);
        }
        return weights;
    }

    /** Preconditioned conjugate gradients. It leaves in {@code shifts} what the step does to the margins. */
    private double[] newtonDirection(double[] gradient) {
        Hessian hessian = hessian();
        double[] direction = new double[weights.length];
        double[] residual = new double[weights.length];
        add(residual, -1, gradient);
        Arrays.fill(shifts, 0);
        double[] search = hessian.precondition(residual);
        double size = dot(residual, search);
        double enough = INNER_TOLERANCE * INNER_TOLERANCE * size;
        int steps = 0;
        for (; steps < 2 * weights.length && size > enough; steps++) {
            double[] bent = hessian.times(search);
            double length = size / dot(search, bent);
            add(direction, length, search);
            if (byRow == null) {
                add(shifts, length, searchShifts);
            }
            add(residual, -length, bent);
            double[] next = hessian.precondition(residual);
            double nextSize = dot(residual, next);
            add(next, nextSize / size, search);
            search = next;
            size = nextSize;
        }
        if (byRow != null) {
            design.margins(direction, shifts);
        } else if (steps > USUAL_INNER_STEPS && design.suitsRows()) {
            byRow = design.byRow();
            lengths = byRow.squaredLengths();
        }
        return direction;
    }

    private Hessian hessian() {
        if (byRow == null) {
            // The slopes are in the gradient now, so their array is free until the line search fills it again.
            return new ColumnHessian(design, curvatures, searchShifts, slopes);
        }
        return new RowHessian(byRow, lengths, curvatures);
    }

    /**
     * Finds where the objective is nearly flat along the step, from its derivatives alone, which spares the logarithms.
     * It leaves the margins and their derivatives at that point.
     */
    private double searchLine(double penaltySlope, double penaltyCurvature, double firstSlope) {
        double low = 0;
        double high = Double.POSITIVE_INFINITY;
        double length = 0;
        double next = 1;
        for (int step = 0; step < MOST_LINE_STEPS; step++) {
            add(margins, next - length, shifts);
            length = next;
            loss.differentiate(margins, signedWeights, slopes, curvatures);
            double slope = penaltySlope + length * penaltyCurvature;
            double curvature = penaltyCurvature;
            for (int row = 0; row < shifts.length; row++) {
                slope += slopes[row] * shifts[row];
                curvature += curvatures[row] * shifts[row] * shifts[row];
            }
            if (!(Math.abs(slope) > LINE_TOLERANCE * -firstSlope)) {
                break;
            }
            low = slope < 0 ? length : low;
            high = slope < 0 ? high : length;
            next = length - slope / curvature;
            next = next > low && next < high ? next : (low + high) / 2;
        }
        return length;
    }

    private static void add(double[] target, double factor, double[] source) {
        for (int i = 0; i < target.length; i++) {
            target[i] += factor * source[i];
        }
    }

    private static double norm(double[] vector) {
        return Math.sqrt(dot(vector, vector));
    }
}
