package mlfs.learning.tuning;

import java.util.Arrays;
import java.util.stream.IntStream;
import mlfs.data.Dataset;
import mlfs.selection.Problem;

/**
 * The training rows without some that are held out. Those only lose their weight, so that all folds share one copy of
 * the cells. Folds are compared by identity.
 */
public final class InnerFold {
    /** Less than this share of a problem's weight may be what subtraction leaves of nothing. */
    private static final double NO_SHARE = 1e-9;

    private final int[] heldOut;
    private final double[] weights;
    private final double totalWeight;

    public InnerFold(Dataset data, int[] heldOut) {
        this.heldOut = heldOut;
        weights = new double[data.rowCount()];
        Arrays.setAll(weights, data::weight);
        IntStream.of(heldOut).forEach(row -> weights[row] = 0);
        totalWeight = Arrays.stream(weights).sum();
    }

    /** Rising. */
    public int[] heldOut() {
        return heldOut;
    }

    /** By row. The array is shared: do not change it. */
    public double[] weights() {
        return weights;
    }

    /** The share of the rows that it trains on. */
    public double share() {
        return 1 - (double) heldOut.length / weights.length;
    }

    /** A label's problem with the weight that its classes have in this fold. */
    public Problem weigh(Problem problem) {
        double positive = weightOf(problem.positives());
        double all = problem.rows() == null ? totalWeight : weightOf(problem.rows());
        double negative = all - positive > NO_SHARE * all ? all - positive : 0;
        return new Problem(problem.label(), problem.rows(), problem.positives(), negative, positive);
    }

    private double weightOf(int[] rows) {
        double total = 0;
        for (int row : rows) {
            total += weights[row];
        }
        return total;
    }
}
