package mlfs.selection.embedded;

import java.util.Arrays;
import mlfs.data.Column;

/**
 * A linear model with a free bias, and an L1 and an L2 penalty for each weight. It minimises
 * {@code Σ weight · loss + Σ (lasso·|w| + ridge·w²/2)} by proximal Newton steps, each solved by coordinate descent
 * (Friedman, Hastie and Tibshirani; Yuan, Ho and Lin). Each solution is the start of the next.
 */
public final class ElasticNet {
    private static final int MOST_STEPS = 100;
    private static final int MOST_PASSES = 30;
    private static final double SHORTEST_STEP = 1e-9;
    private static final double SUFFICIENT_SHARE = 0.01;

    /** A step is solved well enough once a pass adds this share to what it promises. */
    private static final double PASS_SHARE = 0.02;

    /** Keeps a step finite where the rows are all but separated. */
    private static final double LEAST_CURVATURE = 1e-10;

    private final Loss kind;
    private final Column[] columns;
    private final double[] weights;
    private double bias;
    private double loss;

    // By row.
    private final double[] signedWeights;
    private final double[] margins;
    private final double[] slopes;
    private final double[] curvatures;
    private final double[] scratch;
    private double[] offsets;

    /** A row's weight carries its class as its sign, and both classes have some. It starts with no weights. */
    public ElasticNet(Column[] columns, double[] signedWeights) {
        this(columns, signedWeights, Loss.LOGISTIC);
    }

    public ElasticNet(Column[] columns, double[] signedWeights, Loss kind) {
        this.kind = kind;
        this.columns = columns;
        this.signedWeights = signedWeights;
        weights = new double[columns.length];
        margins = new double[signedWeights.length];
        slopes = new double[margins.length];
        curvatures = new double[margins.length];
        scratch = new double[margins.length];
        double positive = 0;
        double negative = 0;
        for (double weight : signedWeights) {
            positive += Math.max(0, weight);
            negative += Math.max(0, -weight);
        }
        startFrom(
                weights, kind == Loss.LOGISTIC ? Math.log(positive / negative) : kind.bestConstant(negative, positive));
    }

    /** Fixes a part of each row's margin, and starts again from the given bias. */
    public void offset(double[] byRow, double startBias) {
        offsets = byRow;
        startFrom(weights, startBias);
    }

    public void startFrom(double[] start, double startBias) {
        System.arraycopy(start, 0, weights, 0, weights.length);
        bias = startBias;
        Arrays.setAll(margins, row -> offsets == null ? bias : bias + offsets[row]);
        for (int column = 0; column < columns.length; column++) {
            addTo(margins, columns[column], weights[column]);
        }
        differentiate();
    }

    public double weight(int column) {
        return weights[column];
    }

    public double[] weights() {
        return weights.clone();
    }

    public double bias() {
        return bias;
    }

    /** The derivative of the loss by a weight. A weight leaves zero when this outweighs its L1 penalty. */
    public double slope(int column) {
        return dot(columns[column], slopes);
    }

    /** For each weight that is not zero, the loss's second derivative by it when the bias follows it. */
    public double[] curvatures() {
        double total = sum(curvatures);
        double[] byColumn = new double[columns.length];
        for (int column = 0; column < columns.length; column++) {
            if (weights[column] != 0) {
                double first = dot(columns[column], curvatures);
                byColumn[column] = Math.max(0, squares(columns[column], first) - first * first / total);
            }
        }
        return byColumn;
    }

    /**
     * Solves until a step promises less than {@code tolerance} times the objective. An infinite penalty bars a zero.
     */
    public void solve(double[] lasso, double[] ridge, double tolerance) {
        int[] free = new int[columns.length];
        for (int step = 0; step < MOST_STEPS; step++) {
            int count = 0;
            for (int column = 0; column < columns.length; column++) {
                boolean allowed = lasso[column] < Double.POSITIVE_INFINITY;
                if (weights[column] != 0 || allowed && Math.abs(slope(column)) > lasso[column]) {
                    free[count++] = column;
                }
            }
            Step next = new Step(Arrays.copyOf(free, count), lasso, ridge);
            if (!(next.take() > tolerance * (loss + next.penalty(0)))) {
                return;
            }
        }
    }

    private void differentiate() {
        loss = kind == Loss.LOGISTIC ? logistic() : squaredHinge();
    }

    private double squaredHinge() {
        kind.differentiate(margins, signedWeights, slopes, curvatures);
        double total = 0;
        for (int row = 0; row < margins.length; row++) {
            total += curvatures[row] > 0 ? slopes[row] * slopes[row] / (2 * curvatures[row]) : 0;
            curvatures[row] += Math.abs(signedWeights[row]) * LEAST_CURVATURE;
        }
        return total;
    }

    private double logistic() {
        double total = 0;
        for (int row = 0; row < margins.length; row++) {
            double signed = signedWeights[row];
            double right = signed > 0 ? margins[row] : -margins[row];
            double odds = Math.exp(-Math.abs(right));
            double likelier = 1 / (1 + odds);
            double weight = Math.abs(signed);
            // Most rows are plain negatives, for which the series spares the logarithm.
            double softPlus =
                    odds < 1e-2 ? odds * (1 - odds * (0.5 - odds * (1.0 / 3 - odds / 4))) : Math.log(1 + odds);
            total += weight * (right > 0 ? softPlus : softPlus - right);
            slopes[row] = -signed * (right > 0 ? odds * likelier : likelier);
            curvatures[row] = weight * (odds * likelier * likelier + LEAST_CURVATURE);
        }
        return total;
    }

    /**
     * One Newton step on the weights that are free to move. The bias is kept at its best, which centres the columns.
     */
    private final class Step {
        private final int[] free;
        private final double[] lasso;
        private final double[] ridge;
        private final double[] start;
        private final double[] moves;
        private double biasMove;

        Step(int[] free, double[] lasso, double[] ridge) {
            this.free = free;
            this.lasso = lasso;
            this.ridge = ridge;
            start = new double[free.length];
            Arrays.setAll(start, place -> weights[free[place]]);
            moves = new double[free.length];
        }

        /** Moves as far along the step as pays, and returns what the whole step promised. */
        double take() {
            descend();
            double[] shifts = scratch;
            Arrays.fill(shifts, biasMove);
            for (int place = 0; place < free.length; place++) {
                addTo(shifts, columns[free[place]], moves[place]);
            }
            double promised = penalty(0) - penalty(1);
            for (int row = 0; row < shifts.length; row++) {
                promised -= slopes[row] * shifts[row];
            }
            if (!(promised > 0)) {
                return 0;
            }
            double before = loss + penalty(0);
            double length = 0;
            for (double next = 1; next > SHORTEST_STEP; next /= 3) {
                for (int row = 0; row < shifts.length; row++) {
                    margins[row] += (next - length) * shifts[row];
                }
                length = next;
                differentiate();
                if (loss + penalty(length) <= before - SUFFICIENT_SHARE * length * promised) {
                    break;
                }
            }
            for (int place = 0; place < free.length; place++) {
                weights[free[place]] = start[place] + length * moves[place];
            }
            bias += length * biasMove;
            return promised;
        }

        private void descend() {
            double[] residuals = scratch;
            System.arraycopy(slopes, 0, residuals, 0, slopes.length);
            double residual = sum(slopes);
            double total = sum(curvatures);
            double[] sums = new double[free.length];
            double[] spreads = new double[free.length];
            for (int place = 0; place < free.length; place++) {
                sums[place] = dot(columns[free[place]], curvatures);
                spreads[place] =
                        Math.max(0, squares(columns[free[place]], sums[place]) - sums[place] * sums[place] / total)
                                + ridge[free[place]]
                                + LEAST_CURVATURE * total;
            }
            double gained = 0;
            for (int pass = 0; pass < MOST_PASSES; pass++) {
                double gain = 0;
                for (int place = 0; place < free.length; place++) {
                    int column = free[place];
                    double now = start[place] + moves[place];
                    double slope =
                            dot(columns[column], residuals) - residual * sums[place] / total + ridge[column] * now;
                    double target = now - slope / spreads[place];
                    double shrunk =
                            Math.copySign(Math.max(0, Math.abs(target) - lasso[column] / spreads[place]), target);
                    double change = shrunk - now;
                    if (change != 0) {
                        moves[place] = shrunk - start[place];
                        addTo(residuals, columns[column], change, curvatures);
                        residual += change * sums[place];
                        gain += spreads[place] * change * change;
                    }
                }
                gained += gain;
                if (gain <= PASS_SHARE * gained) {
                    break;
                }
            }
            biasMove = -residual / total;
        }

        double penalty(double length) {
            double penalty = 0;
            for (int place = 0; place < free.length; place++) {
                double size = Math.abs(start[place] + length * moves[place]);
                penalty += size * (lasso[free[place]] + ridge[free[place]] * size / 2);
            }
            return penalty;
        }
    }

    /** The sum of a column's squares, each times its row's curvature; {@code sum} is that of its cells. */
    private double squares(Column column, double sum) {
        if (column.isBinary()) {
            return sum;
        }
        int[] rows = column.rows();
        double[] values = column.values();
        double squares = 0;
        for (int entry = 0; entry < rows.length; entry++) {
            squares += curvatures[rows[entry]] * values[entry] * values[entry];
        }
        return squares;
    }

    private static double sum(double[] values) {
        double sum = 0;
        for (double value : values) {
            sum += value;
        }
        return sum;
    }

    private static double dot(Column column, double[] byRow) {
        int[] rows = column.rows();
        double[] values = column.values();
        double sum = 0;
        if (values == null) {
            // Two running sums, because with one every addition waits for the one before.
            double second = rows.length % 2 == 0 ? 0 : byRow[rows[rows.length - 1]];
            for (int entry = 1; entry < rows.length; entry += 2) {
                sum += byRow[rows[entry - 1]];
                second += byRow[rows[entry]];
            }
            sum += second;
        } else {
            for (int entry = 0; entry < rows.length; entry++) {
                sum += values[entry] * byRow[rows[entry]];
            }
        }
        return sum;
    }

    /** Adds a multiple of a column to a value for each row. */
    public static void addTo(double[] byRow, Column column, double factor) {
        int[] rows = column.rows();
        for (int entry = 0; factor != 0 && entry < rows.length; entry++) {
            byRow[rows[entry]] += factor * column.value(entry);
        }
    }

    private static void addTo(double[] byRow, Column column, double factor, double[] rowFactors) {
        int[] rows = column.rows();
        double[] values = column.values();
        if (values == null) {
            for (int row : rows) {
                byRow[row] += factor * rowFactors[row];
            }
        } else {
            for (int entry = 0; entry < rows.length; entry++) {
                byRow[rows[entry]] += factor * values[entry] * rowFactors[rows[entry]];
            }
        }
    }
}
