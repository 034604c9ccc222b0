package mlfs.learning.tuning.elastic;

import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.concurrent.CancellationException;
import mlfs.selection.embedded.Loss;

/**
 * Minimises {@code Σ weight · loss + lasso · |w|₁ + |w|² / 2C} by proximal dual coordinate ascent (Shalev-Shwartz and
 * Zhang). It visits one row at a time, and with far more columns than rows takes a few passes where a primal solver
 * takes dozens. Rows that have settled are visited ever more seldom. Each solution is the start of the next.
 */
final class DualSolver {
    /** The bias starts from the label's rate, and strays from it with this variance. */
    static final double BIAS_VARIANCE = 2;

    /** The weights that a label's name brings share a factor, which strays from 1 with this variance. */
    static final double NAME_VARIANCE = 0.1;

    /** A kept column has no L1 penalty, and in place of C this one, which only keeps its weight finite. */
    static final float KEPT_COST = 4;

    /** A row rests if its part of the duality gap is below this share of what each row may have at the end. */
    private static final double RESTING_SHARE = 0.1;

    /** A row's own problem is solved once a step moves its margin by less than this. */
    private static final double ROW_TOLERANCE = 0.3;

    private static final int MOST_ROW_STEPS = 20;

    /** Under a lasso, the length that a step reckons with falls by at most this factor from one visit to the next. */
    private static final float LENGTH_DECAY = 4;

    private final LabelMatrix matrix;
    private final Loss loss;
    private final SplittableRandom random = new SplittableRandom(0);

    // By row. A dual variable is the steepness of the row's loss, at the optimum.
    private final double[] duals;
    private final float[] squaredLengths;
    private final float[] denseLengths;
    private final float[] keptLengths;
    private final int[] order;
    private final int[] nextPass;

    // By candidate, and by dense column. A pull is the sum of the cells, each times its row's signed dual variable.
    private final float[] pulls;
    private final float[] weights;
    private final float[] densePulls;
    private final float[] denseWeights;
    private final float[] denseCosts;
    private final float[] denseLassos;

    private final double usualBias;
    private double bias;
    private double nameFactor = 1;
    private double dualSum;
    private float cost;
    private float lasso;

    DualSolver(LabelMatrix matrix, Loss loss) {
        this.matrix = matrix;
        this.loss = loss;
        int rows = matrix.signedWeights().length;
        duals = new double[rows];
        squaredLengths = new float[rows];
        denseLengths = new float[rows];
        keptLengths = new float[rows];
        order = new int[rows];
        nextPass = new int[rows];
        pulls = new float[matrix.candidates().size()];
        weights = new float[pulls.length];
        densePulls = new float[matrix.denseScales().length];
        denseWeights = new float[densePulls.length];
        denseCosts = new float[densePulls.length];
        denseLassos = new float[densePulls.length];
        double positive = 0;
        double negative = 0;
        for (int row = 0; row < rows; row++) {
            order[row] = row;
            squaredLengths[row] = squaredLength(row);
            positive += Math.max(0, matrix.signedWeights()[row]);
            negative += Math.max(0, -matrix.signedWeights()[row]);
        }
        usualBias = matrix.named().isEmpty() ? loss.bestConstant(negative, positive) : matrix.biasBesideName();
        bias = usualBias;
    }

    private float squaredLength(int row) {
        float[] values = matrix.values();
        float sum = 0;
        for (int entry = matrix.starts()[row], end = matrix.starts()[row + 1]; entry < end; entry++) {
            sum += values[entry] * values[entry];
        }
        float[] dense = matrix.dense()[row];
        float[] scales = matrix.denseScales();
        for (int column = 0; column < dense.length; column++) {
            denseWeights[column] = dense[column] * scales[column];
        }
        for (int column = 0; column < matrix.keptWidth(); column++) {
            keptLengths[row] += denseWeights[column] * denseWeights[column];
            denseWeights[column] = 0;
        }
        denseLengths[row] = dot(denseWeights, denseWeights);
        return sum + denseLengths[row];
    }

    /** Solves until the duality gap is about {@code tolerance} times the loss, and tells whether it got there. */
    boolean solve(double newCost, double newLasso, double tolerance, int mostPasses) {
        if (cost > 0 && newLasso <= lasso) {
            scaleDuals((float) Math.sqrt(Math.min(1, cost / newCost)));
        }
        cost = (float) newCost;
        lasso = (float) newLasso;
        updateWeights();
        Arrays.fill(nextPass, 0);
        for (int pass = 0; pass < mostPasses; pass++) {
            if (Thread.currentThread().isInterrupted()) {
                throw new CancellationException("Stopped.");
            }
            double gap = pass(pass, RESTING_SHARE * tolerance * dualSum / duals.length);
            if (!(gap > tolerance * dualSum)) {
                return true;
            }
        }
        return false;
    }

    /** A greater C fits the rows more closely, which leaves their losses less steep. */
    private void scaleDuals(float factor) {
        for (int row = 0; row < duals.length; row++) {
            duals[row] *= factor;
        }
        for (float[] own : new float[][] {pulls, densePulls}) {
            for (int place = 0; place < own.length; place++) {
                own[place] *= factor;
            }
        }
        dualSum *= factor;
        bias = usualBias + factor * (bias - usualBias);
        nameFactor = 1 + factor * (nameFactor - 1);
    }

    private void updateWeights() {
        for (int place = 0; place < pulls.length; place++) {
            weights[place] = cost * shrunk(pulls[place], lasso);
        }
        for (int column = 0; column < densePulls.length; column++) {
            float scale = matrix.denseScales()[column];
            denseCosts[column] = costOf(column) * scale * scale;
            denseLassos[column] = scale > 0 ? lassoOf(column) / scale : 0;
        }
        addDense(matrix.dense()[0], 0);
    }

    private float costOf(int column) {
        return column < matrix.keptWidth() ? KEPT_COST : cost;
    }

    private float lassoOf(int column) {
        return column < matrix.keptWidth() || matrix.whole().get(column) ? 0 : lasso;
    }

    /** Visits the rows that are due, in a new order, and returns the duality gap that it found. */
    private double pass(int pass, double resting) {
        double gap = 0;
        for (int i = 0; i < order.length; i++) {
            int other = i + random.nextInt(order.length - i);
            int row = order[other];
            order[other] = order[i];
            order[i] = row;
            if (nextPass[row] <= pass) {
                double own = visit(row, resting);
                gap += own;
                nextPass[row] = own > resting ? 0 : pass + 2 + pass / 2;
            }
        }
        return gap;
    }

    private double visit(int row, double resting) {
        double signed = matrix.signedWeights()[row];
        double weight = Math.abs(signed);
        double margin = signed > 0 ? margin(row) : -margin(row);
        double dual = duals[row];
        double wanted = loss.steepness(margin);
        double curvature = loss.greatestCurvature(dual, wanted);
        double gap = weight * Math.max(-dual, wanted - dual) * (wanted - dual) / (2 * curvature);
        if (gap <= resting) {
            return gap;
        }
        if (lasso > 0) {
            // Only columns with a weight answer to a step. Others may gain one, so the steps grow by degrees.
            squaredLengths[row] = Math.max(activeLength(row), squaredLengths[row] / LENGTH_DECAY);
        }
        // How far a unit of the row's dual variable moves its own margin.
        double named = matrix.nameMargins()[row];
        double reach = weight
                * (cost * squaredLengths[row]
                        + KEPT_COST * keptLengths[row]
                        + BIAS_VARIANCE
                        + NAME_VARIANCE * named * named);
        for (int step = 0; step < MOST_ROW_STEPS; step++) {
            double change = Math.max(-dual, (wanted - dual) / (1 + curvature * reach));
            dual += change;
            if (Math.abs(change) * reach < ROW_TOLERANCE) {
                break;
            }
            margin += change * reach;
            wanted = loss.steepness(margin);
            curvature = loss.greatestCurvature(dual, wanted);
        }
        double step = dual - duals[row];
        duals[row] = dual;
        dualSum += weight * step;
        bias += BIAS_VARIANCE * signed * step;
        nameFactor += NAME_VARIANCE * named * signed * step;
        add(row, (float) (signed * step));
        addDense(matrix.dense()[row], (float) (signed * step));
        return gap;
    }

    /** The row's squared length in the dense columns, and in those sparse ones that have a weight. */
    private float activeLength(int row) {
        int[] places = matrix.places();
        float[] values = matrix.values();
        float sum = denseLengths[row];
        for (int entry = matrix.starts()[row], end = matrix.starts()[row + 1]; entry < end; entry++) {
            int active = Float.floatToRawIntBits(lasso - Math.abs(pulls[places[entry]])) >> 31;
            sum += Float.intBitsToFloat(active & Float.floatToRawIntBits(values[entry] * values[entry]));
        }
        return sum;
    }

    private double margin(int row) {
        int[] places = matrix.places();
        float[] values = matrix.values();
        float first = 0;
        float second = 0;
        int entry = matrix.starts()[row];
        int end = matrix.starts()[row + 1];
        for (; entry < end - 1; entry += 2) {
            first += values[entry] * weights[places[entry]];
            second += values[entry + 1] * weights[places[entry + 1]];
        }
        first += entry < end ? values[entry] * weights[places[entry]] : 0;
        return bias + nameFactor * matrix.nameMargins()[row] + first + second + dot(matrix.dense()[row], denseWeights);
    }

    private void add(int row, float factor) {
        int[] places = matrix.places();
        float[] values = matrix.values();
        float ownCost = cost;
        float ownLasso = lasso;
        for (int entry = matrix.starts()[row], end = matrix.starts()[row + 1]; entry < end; entry++) {
            int place = places[entry];
            float pull = pulls[place] + factor * values[entry];
            pulls[place] = pull;
            weights[place] = ownCost * shrunk(pull, ownLasso);
        }
    }

    private void addDense(float[] cells, float factor) {
        for (int column = 0; column < cells.length; column++) {
            float pull = densePulls[column] + factor * cells[column];
            densePulls[column] = pull;
            denseWeights[column] = denseCosts[column] * shrunk(pull, denseLassos[column]);
        }
    }

    /** Soft thresholding, without a branch. Within the threshold it leaves rounding errors, not zero. */
    private static float shrunk(float pull, float threshold) {
        return pull + 0.5f * (Math.abs(pull - threshold) - Math.abs(pull + threshold));
    }

    /** It keeps several running sums, because with one every addition waits for the one before. */
    static float dot(float[] first, float[] second) {
        float a = 0;
        float b = 0;
        float c = 0;
        float d = 0;
        int at = 0;
        for (; at < first.length - 3; at += 4) {
            a += first[at] * second[at];
            b += first[at + 1] * second[at + 1];
            c += first[at + 2] * second[at + 2];
            d += first[at + 3] * second[at + 3];
        }
        for (; at < first.length; at++) {
            a += first[at] * second[at];
        }
        return a + b + c + d;
    }

    double nameFactor() {
        return nameFactor;
    }

    double bias() {
        return bias;
    }

    /** By candidate, on its scaled column. */
    double[] weights() {
        Candidates candidates = matrix.candidates();
        double[] exact = new double[pulls.length];
        for (int place = 0; place < exact.length; place++) {
            int column = candidates.columns()[place];
            double pull =
                    column < densePulls.length ? densePulls[column] * candidates.scales()[place] : pulls[place];
            exact[place] = Math.abs(pull) > lassoOf(column)
                    ? costOf(column) * (pull - Math.copySign(lassoOf(column), pull))
                    : 0;
        }
        return exact;
    }

    /** By candidate, the loss's second derivative by its weight when the bias follows it. */
    double[] curvatures() {
        double[] sums = new double[pulls.length];
        double[] squares = new double[pulls.length];
        float[] denseSums = new float[densePulls.length];
        float[] denseSquares = new float[densePulls.length];
        double total = Double.MIN_NORMAL;
        for (int row = 0; row < duals.length; row++) {
            if (duals[row] > 0) {
                float own = (float)
                        (Math.abs(matrix.signedWeights()[row]) * loss.greatestCurvature(duals[row], duals[row]));
                total += own;
                for (int entry = matrix.starts()[row]; entry < matrix.starts()[row + 1]; entry++) {
                    float value = matrix.values()[entry];
                    sums[matrix.places()[entry]] += own * value;
                    squares[matrix.places()[entry]] += own * value * value;
                }
                float[] cells = matrix.dense()[row];
                for (int column = 0; column < cells.length; column++) {
                    denseSums[column] += own * cells[column];
                    denseSquares[column] += own * cells[column] * cells[column];
                }
            }
        }
        for (int place = 0; place < squares.length; place++) {
            int column = matrix.candidates().columns()[place];
            if (column < denseSums.length) {
                double scale = matrix.denseScales()[column];
                sums[place] = scale * denseSums[column];
                squares[place] = scale * scale * denseSquares[column];
            }
            squares[place] = Math.max(0, squares[place] - sums[place] * sums[place] / total);
        }
        return squares;
    }
}
