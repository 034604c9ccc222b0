package mlfs.learning.tuning.elastic;

import java.util.Arrays;
import mlfs.data.Column;
import mlfs.learning.tuning.InnerFold;
import mlfs.learning.tuning.names.NamePrior;
import mlfs.selection.Problem;

/**
 * Cuts a label's problem down to a number of rows that follows its positives, for one thread. Negative rows that look
 * like positives are kept, and the plain ones are sampled, each standing for as many as it was drawn from (local
 * case-control sampling, after Fithian and Hastie). Negative rows with no candidate are all alike, and become one row.
 */
final class RowSampler {
    private static final byte UNSEEN = 0;
    private static final byte TOUCHED = 1;
    private static final byte POSITIVE = 2;

    /** The cells that may be read for each wanted row, to find the rows that look like positives. */
    private static final int CELLS_PER_ROW = 25;

    /** No column takes more than this share of the cells that are left. */
    private static final double COLUMN_SHARE = 0.25;

    /** The share of the touched rows' draws that ignores their likeness, which bounds what one row stands for. */
    private static final double EVEN_SHARE = 0.2;

    /** The draws from the other rows, as a share of those from the touched ones. */
    private static final double UNTOUCHED_SHARE = 0.4;

    private static final double GOLDEN_RATIO = (1 + Math.sqrt(5)) / 2;

    /** The candidates that are asked whether a row looks like a positive. */
    private static final int MOST_VOTERS = 500;

    /** What a unit of a name's margin counts in a row's likeness to the positives. */
    private static final double NAME_VOTE = 0.3;

    private final Design design;
    private final LabelMatrix.Gatherer gatherer;

    /** The weights of the rows in the fold at hand. */
    private double[] weights;

    // By row, and cleared after each label.
    private final byte[] states;
    private final float[] likeness;

    private final int[] touched;
    private int touchedCount;

    private final int[] drawn;
    private final double[] signedWeights;
    private int drawnCount;

    RowSampler(Design design) {
        this.design = design;
        int count = design.data.rowCount();
        gatherer = new LabelMatrix.Gatherer(design);
        states = new byte[count];
        likeness = new float[count];
        touched = new int[count];
        drawn = new int[count];
        signedWeights = new double[count + 1];
    }

    /** The matrix of a problem that the fold has weighed, with about {@code wanted} negatives. */
    LabelMatrix sample(Problem problem, InnerFold fold, Candidates candidates, NamePrior named, double wanted) {
        weights = fold.weights();
        drawnCount = 0;
        for (int row : problem.positives()) {
            states[row] = POSITIVE;
            draw(row, weights[row]);
        }
        touchedCount = 0;
        touch(named.margins(), NAME_VOTE);
        boolean touchedAll = touch(problem, candidates, CELLS_PER_ROW * wanted);
        double untouched = problem.negativeWeight() - drawTouched(problem, wanted);
        if (!touchedAll && untouched > 0) {
            double more = Math.max(UNTOUCHED_SHARE * wanted, wanted - touchedCount);
            untouched -= drawUntouched(problem, untouched, more);
        }
        for (int i = 0; i < touchedCount; i++) {
            states[touched[i]] = UNSEEN;
            likeness[touched[i]] = 0;
        }
        for (int row : problem.positives()) {
            states[row] = UNSEEN;
        }
        signedWeights[drawnCount] = -Math.max(0, untouched);
        return gatherer.gather(
                candidates, named, Arrays.copyOf(drawn, drawnCount), Arrays.copyOf(signedWeights, drawnCount + 1));
    }

    private void draw(int row, double signedWeight) {
        if (signedWeight != 0) {
            drawn[drawnCount] = row;
            signedWeights[drawnCount++] = signedWeight;
        }
    }

    /**
     * Lists the rows that the best candidates touch, with how much each looks like a positive. It passes over columns
     * that would take too many of the allowed {@code cells}, and returns whether there were none.
     */
    private boolean touch(Problem problem, Candidates candidates, double cells) {
        boolean all = candidates.size() <= MOST_VOTERS;
        if (!all && cells >= CELLS_PER_ROW * (problem.rows() == null ? states.length : problem.rows().length)) {
            return false;
        }
        for (int place : candidates.strongest(MOST_VOTERS)) {
            Column column = design.sparse.get(candidates.columns()[place]);
            if (candidates.columns()[place] < design.denseWidth || column.size() > COLUMN_SHARE * cells) {
                all = false;
                continue;
            }
            cells -= column.size();
            touch(column, candidates.pulls()[place] / problem.positiveWeight());
        }
        return all;
    }

    private void touch(Column column, double vote) {
        int[] own = column.rows();
        for (int entry = 0; entry < own.length; entry++) {
            int row = own[entry];
            if (states[row] != POSITIVE) {
                if (states[row] == UNSEEN) {
                    states[row] = TOUCHED;
                    touched[touchedCount++] = row;
                }
                likeness[row] += (float) (vote * column.value(entry));
            }
        }
    }

    /** Draws about {@code wanted} of the problem's touched negatives, and returns the weight of them all. */
    private double drawTouched(Problem problem, double wanted) {
        int[] among = problem.rows() == null ? touched : problem.rows();
        int size = problem.rows() == null ? touchedCount : among.length;
        int count = 0;
        double total = Double.MIN_NORMAL;
        for (int i = 0; i < size; i++) {
            if (states[among[i]] == TOUCHED && weights[among[i]] > 0) {
                count++;
                total += importance(among[i]);
            }
        }
        double even = count <= wanted ? 1 : EVEN_SHARE * wanted / count;
        double factor = (1 - EVEN_SHARE) * wanted;
        double weight = 0;
        double due = 0.5;
        for (int i = 0; i < size; i++) {
            int row = among[i];
            if (states[row] == TOUCHED && weights[row] > 0) {
                weight += weights[row];
                double chance = Math.min(1, even + factor * (importance(row) / total));
                due += chance;
                if (due >= 1) {
                    due -= 1;
                    draw(row, -weights[row] / chance);
                }
            }
        }
        return weight;
    }

    private double importance(int row) {
        double alike = Math.max(0, likeness[row]);
        return alike * alike;
    }

    /** Draws about {@code wanted} of the other negatives to bear their {@code weight}, and returns what they bear. */
    private double drawUntouched(Problem problem, double weight, double wanted) {
        int size = problem.rows() == null ? states.length : problem.rows().length;
        int count = (int) Math.min(
                size, Math.ceil(wanted * size / Math.max(1, size - touchedCount - problem.positives().length)));
        int first = drawnCount;
        double found = 0;
        for (int stretch = 0; stretch < count; stretch++) {
            // One row of each stretch, at a place that varies, so that no period in the rows' order matters.
            int from = (int) ((long) stretch * size / count);
            int length = (int) ((stretch + 1L) * size / count) - from;
            int place = from + (int) ((stretch + problem.label()) * GOLDEN_RATIO % 1 * length);
            int row = problem.rows() == null ? place : problem.rows()[place];
            if (states[row] == UNSEEN) {
                found += weights[row];
                draw(row, -weights[row]);
            }
        }
        for (int i = first; i < drawnCount; i++) {
            signedWeights[i] *= weight / found;
        }
        return found > 0 ? weight : 0;
    }
}
