package mlfs.learning.budget;

import java.util.Arrays;
import mlfs.data.Column;
import mlfs.data.SparseRows;
import mlfs.selection.Problem;
import mlfs.selection.embedded.ElasticNet;

/**
 * Cuts a label's problem down to a number of rows that follows its positives, for one thread. Negative rows that look
 * like positives are kept, and the plain ones are sampled, each standing for as many as it was drawn from (local
 * case-control sampling, after Fithian and Hastie). Negative rows with no candidate are all alike, and become one row.
 */
final class RowSampler {
    private static final byte UNSEEN = 0;
    private static final byte TOUCHED = 1;
    private static final byte POSITIVE = 2;

    private final TrainingRows rows;

    /** By column, its place among the candidates plus one, or 0. */
    private final int[] places;

    // By row, and cleared after each label.
    private final byte[] states;
    private final double[] likeness;

    private final int[] touched;
    private int touchedCount;

    private final int[] drawn;
    private final double[] signedWeights;
    private int drawnCount;

    private int[] entries = new int[0];

    RowSampler(TrainingRows rows) {
        this.rows = rows;
        int count = rows.weights().length;
        places = new int[rows.amounts().length];
        states = new byte[count];
        likeness = new double[count];
        touched = new int[count];
        drawn = new int[count];
        signedWeights = new double[count + 1];
    }

    /** A solver for a problem that {@link TrainingRows#weigh} has weighed. */
    ElasticNet solver(Problem problem, Screened candidates) {
        drawnCount = 0;
        for (int row : problem.positives()) {
            states[row] = POSITIVE;
            draw(row, rows.weights()[row]);
        }
        double wanted = 500 + 8 * drawnCount;
        boolean touchedAll = touch(candidates, (long) (40 * wanted));
        double untouched = problem.negativeWeight() - drawTouched(problem, wanted);
        if (!touchedAll) {
            untouched -= drawUntouched(problem, untouched, touchedCount == 0 ? wanted : 0.25 * wanted);
        }
        for (int i = 0; i < touchedCount; i++) {
            states[touched[i]] = UNSEEN;
            likeness[touched[i]] = 0;
        }
        for (int row : problem.positives()) {
            states[row] = UNSEEN;
        }
        signedWeights[drawnCount] = -Math.max(0, untouched);
        return new ElasticNet(cells(candidates), Arrays.copyOf(signedWeights, drawnCount + 1));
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
    private boolean touch(Screened candidates, long cells) {
        touchedCount = 0;
        boolean all = true;
        double share = 4;
        for (int place = 0; place < candidates.size(); place++) {
            Column column = rows.scaled().columns().get(candidates.columns()[place]);
            if (column.size() > cells / share) {
                all = false;
                continue;
            }
            cells -= column.size();
            double vote = candidates.lean()[place] * candidates.freedom()[place];
            int[] own = column.rows();
            for (int entry = 0; entry < own.length; entry++) {
                int row = own[entry];
                if (states[row] != POSITIVE) {
                    if (states[row] == UNSEEN) {
                        states[row] = TOUCHED;
                        touched[touchedCount++] = row;
                    }
                    likeness[row] += vote * column.value(entry);
                }
            }
        }
        return all;
    }

    /** Draws about {@code wanted} of the problem's touched negatives, and returns the weight of them all. */
    private double drawTouched(Problem problem, double wanted) {
        int[] among = problem.rows() == null ? touched : problem.rows();
        int size = problem.rows() == null ? touchedCount : among.length;
        int count = 0;
        double total = Double.MIN_NORMAL;
        for (int i = 0; i < size; i++) {
            if (states[among[i]] == TOUCHED && rows.weights()[among[i]] > 0) {
                count++;
                total += importance(among[i]);
            }
        }
        double even = count <= wanted ? 1 : 0.2 * wanted / count;
        double factor = (1 - 0.2) * wanted;
        double weight = 0;
        double due = 0.5;
        for (int i = 0; i < size; i++) {
            int row = among[i];
            if (states[row] == TOUCHED && rows.weights()[row] > 0) {
                weight += rows.weights()[row];
                double chance = Math.min(1, even + factor * (importance(row) / total));
                due += chance;
                if (due >= 1) {
                    due -= 1;
                    draw(row, -rows.weights()[row] / chance);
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
        int count = (int) Math.min(size, Math.ceil(wanted * size / Math.max(1, size - touchedCount - problem.positives().length)));
        int first = drawnCount;
        double found = 0;
        for (int stretch = 0; stretch < count; stretch++) {
            // One row of each stretch, at a place that varies, so that no period in the rows' order matters.
            int from = (int) ((long) stretch * size / count);
            int length = (int) ((stretch + 1L) * size / count) - from;
            int place = from + (int) ((stretch + problem.label()) * 0.6180339887498949 % 1 * length);
            int row = problem.rows() == null ? place : problem.rows()[place];
            if (states[row] == UNSEEN) {
                found += rows.weights()[row];
                draw(row, -rows.weights()[row]);
            }
        }
        for (int i = first; i < drawnCount; i++) {
            signedWeights[i] *= Math.max(1, weight / found);
        }
        return found > 0 ? weight : 0;
    }

    /** The candidates' cells in the drawn rows. */
    private Column[] cells(Screened candidates) {
        for (int place = 0; place < candidates.size(); place++) {
            places[candidates.columns()[place]] = place + 1;
        }
        SparseRows all = rows.byRow();
        int[] ends = new int[drawnCount];
        int count = 0;
        for (int i = 0; i < drawnCount; i++) {
            int from = all.starts()[drawn[i]];
            int to = all.starts()[drawn[i] + 1];
            if (entries.length < count + to - from) {
                entries = Arrays.copyOf(entries, 2 * (count + to - from));
            }
            for (int entry = from; entry < to; entry++) {
                entries[count] = entry;
                count += -places[all.columns()[entry]] >>> 31;
            }
            ends[i] = count;
        }
        int[] sizes = new int[candidates.size()];
        for (int at = 0; at < count; at++) {
            sizes[places[all.columns()[entries[at]]] - 1]++;
        }
        int[][] ownRows = new int[sizes.length][];
        double[][] values = new double[sizes.length][];
        for (int place = 0; place < sizes.length; place++) {
            ownRows[place] = new int[sizes[place]];
            values[place] = all.values() == null ? null : new double[sizes[place]];
            sizes[place] = 0;
        }
        for (int i = 0, at = 0; i < drawnCount; i++) {
            for (; at < ends[i]; at++) {
                int place = places[all.columns()[entries[at]]] - 1;
                if (all.values() != null) {
                    values[place][sizes[place]] = all.values()[entries[at]];
                }
                ownRows[place][sizes[place]++] = i;
            }
        }
        Column[] columns = new Column[sizes.length];
        for (int place = 0; place < sizes.length; place++) {
            columns[place] = new Column(ownRows[place], values[place]);
            places[candidates.columns()[place]] = 0;
        }
        return columns;
    }
}
