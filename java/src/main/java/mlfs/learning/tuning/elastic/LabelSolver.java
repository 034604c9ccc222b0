package mlfs.learning.tuning.elastic;

import java.util.Arrays;
import mlfs.selection.embedded.ElasticNet;
import mlfs.selection.embedded.Loss;

/**
 * Solves one label's elastic net, for one penalty after another. The dual solver is several times quicker where
 * columns are many, but crawls where few columns must fit many rows closely. The primal one takes over there.
 */
final class LabelSolver {
    /** With more rows than this for each column, the primal solver is the quicker from the start. */
    private static final int ROWS_PER_COLUMN = 20;

    private static final int USUAL_DUAL_PASSES = 12;
    private static final int MOST_DUAL_PASSES = 100;

    /** The primal solver needs a copy of the cells, by column. */
    private static final long MOST_COPIED_CELLS = 5_000_000;

    private final LabelMatrix matrix;
    private final Loss loss;
    private final boolean mayCopy;
    private DualSolver dual;
    private ElasticNet primal;
    private double cost;

    LabelSolver(LabelMatrix matrix, Loss loss) {
        this.matrix = matrix;
        this.loss = loss;
        mayCopy = matrix.cells() <= MOST_COPIED_CELLS;
        boolean narrow = matrix.signedWeights().length
                > (long) ROWS_PER_COLUMN * matrix.candidates().size();
        dual = mayCopy && narrow ? null : new DualSolver(matrix, loss);
    }

    /** Solves until the objective is within about {@code tolerance} of its least, as a share of the loss. */
    void solve(double newCost, double lasso, double tolerance) {
        cost = newCost;
        if (dual != null
                && (dual.solve(cost, lasso, tolerance, mayCopy ? USUAL_DUAL_PASSES : MOST_DUAL_PASSES) || !mayCopy)) {
            return;
        }
        dual = null;
        primal = primal == null ? new ElasticNet(matrix.columns(), matrix.signedWeights(), loss) : primal;
        double[] lassos = new double[matrix.candidates().size()];
        double[] ridges = new double[lassos.length];
        Arrays.setAll(lassos, place -> isKept(place) ? 0 : lasso);
        Arrays.setAll(ridges, this::ridge);
        primal.solve(lassos, ridges, tolerance);
    }

    private boolean isKept(int place) {
        return matrix.candidates().columns()[place] < matrix.keptWidth();
    }

    private double ridge(int place) {
        return 1 / (isKept(place) ? DualSolver.KEPT_COST : cost);
    }

    /** The weights that are not zero, on the design's own columns. Their gains cost another pass. */
    LabelWeights solution(boolean withGains) {
        double[] scaled = dual == null ? primal.weights() : dual.weights();
        double[] curvatures = !withGains ? null : dual == null ? primal.curvatures() : dual.curvatures();
        int[] kept = new int[scaled.length];
        int count = 0;
        for (int place = 0; place < scaled.length; place++) {
            kept[count] = place;
            count += scaled[place] != 0 || isKept(place) ? 1 : 0;
        }
        Candidates used = matrix.candidates().keep(Arrays.copyOf(kept, count));
        double[] weights = new double[count];
        double[] gains = withGains ? new double[count] : null;
        for (int i = 0; i < count; i++) {
            double weight = scaled[kept[i]];
            weights[i] = weight * used.scales()[i];
            if (withGains) {
                // What the objective would lose, to second order, if the weight were zero.
                gains[i] = (curvatures[kept[i]] + ridge(kept[i])) * weight * weight / 2;
            }
        }
        return new LabelWeights(used, weights, gains, dual == null ? primal.bias() : dual.bias());
    }
}
