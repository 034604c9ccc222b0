package mlfs.learning.budget;

import java.util.Arrays;
import mlfs.data.Column;
import mlfs.selection.Problem;
import mlfs.selection.embedded.ElasticNet;

/**
 * Makes a label's problem small, for one thread. Negative rows that no candidate touches are all alike, and become one
 * row. Where the touched ones far outnumber the positives, those that look like positives are kept and the plain ones
 * are sampled, each standing for as many as it was drawn from (local case-control sampling, after Fithian and Hastie).
 */
final class RowSampler {
    private static final int UNTOUCHED = -1;
    private static final int LEFT_OUT = -2;

    private final TrainingRows rows;

    // By row.
    private final int[] places;
    private final double[] likeness;
    private final int[] touched;
    private final int[] keptRows;
    private final double[] keptValues;

    RowSampler(TrainingRows rows) {
        this.rows = rows;
        int count = rows.weights().length;
        places = new int[count];
        Arrays.fill(places, UNTOUCHED);
        likeness = new double[count];
        touched = new int[count];
        keptRows = new int[count];
        keptValues = new double[count];
    }

    ElasticNet solver(Problem problem, Candidates candidates) {
        int count = touch(candidates);
        int[] negatives = negatives(problem, count);
        double[] signedWeights = sample(problem, negatives);
        Column[] columns = new Column[candidates.size()];
        Arrays.setAll(columns, place -> kept(rows.scaled().columns().get(candidates.columns()[place])));
        for (int i = 0; i < count; i++) {
            places[touched[i]] = UNTOUCHED;
            likeness[touched[i]] = 0;
        }
        for (int row : problem.positives()) {
            places[row] = UNTOUCHED;
        }
        return new ElasticNet(columns, signedWeights);
    }

    /** Lists the rows that the candidates touch, with how much each looks like a positive. */
    private int touch(Candidates candidates) {
        int count = 0;
        for (int place = 0; place < candidates.size(); place++) {
            Column column = rows.scaled().columns().get(candidates.columns()[place]);
            double vote = candidates.lean()[place] * candidates.freedom()[place];
            int[] cells = column.rows();
            for (int entry = 0; entry < cells.length; entry++) {
                int row = cells[entry];
                if (places[row] == UNTOUCHED) {
                    places[row] = LEFT_OUT;
                    touched[count++] = row;
                }
                likeness[row] += vote * column.value(entry);
            }
        }
        return count;
    }

    /** Gives the positives the first places, and returns the problem's other touched rows. */
    private int[] negatives(Problem problem, int touchedCount) {
        for (int place = 0; place < problem.positives().length; place++) {
            places[problem.positives()[place]] = place;
        }
        int[] among = problem.rows() == null ? touched : problem.rows();
        int count = 0;
        for (int i = 0; i < (problem.rows() == null ? touchedCount : among.length); i++) {
            if (places[among[i]] == LEFT_OUT && rows.weights()[among[i]] > 0) {
                keptRows[count++] = among[i];
            }
        }
        return Arrays.copyOf(keptRows, count);
    }

    /** Gives the sampled negatives their places, and returns every place's weight, with its class as its sign. */
    private double[] sample(Problem problem, int[] negatives) {
        int size = 0;
        for (int row : problem.positives()) {
            keptValues[size++] = rows.weights()[row];
        }
        double wanted = 500 + 8 * size;
        double even = 0.3;
        double total = Double.MIN_NORMAL;
        for (int row : negatives) {
            total += importance(row);
        }
        double untouched = problem.negativeWeight();
        double due = 0.5;
        for (int row : negatives) {
            untouched -= rows.weights()[row];
            double chance = negatives.length <= wanted
                    ? 1
                    : Math.min(1, wanted * (even / negatives.length + (1 - even) * (importance(row) / total)));
            due += chance;
            if (due >= 1) {
                due -= 1;
                places[row] = size;
                keptValues[size++] = -rows.weights()[row] / chance;
            }
        }
        double[] signedWeights = Arrays.copyOf(keptValues, size + 1);
        signedWeights[size] = -Math.max(0, untouched);
        return signedWeights;
    }

    private double importance(int row) {
        double alike = Math.max(0, likeness[row]);
        return alike * alike;
    }

    /** A column's cells in the rows that have a place. They are not in the order of those, which a solver ignores. */
    private Column kept(Column column) {
        int[] cells = column.rows();
        double[] values = column.values();
        int count = 0;
        for (int entry = 0; entry < cells.length; entry++) {
            int place = places[cells[entry]];
            if (place >= 0) {
                if (values != null) {
                    keptValues[count] = values[entry];
                }
                keptRows[count++] = place;
            }
        }
        return new Column(Arrays.copyOf(keptRows, count), values == null ? null : Arrays.copyOf(keptValues, count));
    }
}
