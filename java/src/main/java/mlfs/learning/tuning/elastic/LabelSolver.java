package mlfs.learning.tuning.elastic;

import java.util.Arrays;
import mlfs.data.Column;
import mlfs.learning.tuning.names.NamePrior;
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
        primal = primal == null ? newPrimal() : primal;
        int count = matrix.candidates().size();
        double[] lassos = new double[count + 1];
        double[] ridges = new double[lassos.length];
        Arrays.setAll(
                lassos,
                place -> place == count
                                || isKept(place)
                                || matrix.whole().get(matrix.candidates().columns()[place])
                        ? 0
                        : lasso);
        Arrays.setAll(ridges, place -> place == count ? 1 / DualSolver.NAME_VARIANCE : ridge(place));
        primal.solve(lassos, ridges, tolerance);
    }

    /** Its last column says how far the factor on the name's weights strays from 1. */
    private ElasticNet newPrimal() {
        Column[] columns = Arrays.copyOf(matrix.columns(), matrix.candidates().size() + 1);
        columns[columns.length - 1] = Column.of(matrix.nameMargins());
        ElasticNet made = new ElasticNet(columns, matrix.signedWeights(), loss);
        if (!matrix.named().isEmpty()) {
            made.offset(matrix.nameMargins(), matrix.biasBesideName());
        }
        return made;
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
        int[] kept = new int[matrix.candidates().size()];
        int count = 0;
        for (int place = 0; place < kept.length; place++) {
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
        NamePrior named = matrix.named().times(dual == null ? 1 + scaled[kept.length] : dual.nameFactor());
        return new LabelWeights(used, weights, gains, dual == null ? primal.bias() : dual.bias(), named);
    }
}
