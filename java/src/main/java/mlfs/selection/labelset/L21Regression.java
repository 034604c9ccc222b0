package mlfs.selection.labelset;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import mlfs.common.InputException;
import mlfs.data.Column;
import mlfs.data.Dataset;
import mlfs.selection.GlobalRanker;
import mlfs.selection.Problem;
import mlfs.selection.RankingTask;
import mlfs.selection.Scores;
import mlfs.selection.counting.KnownLabels;

/**
 * Least squares on all labels with an l2,1 penalty, which drops a feature for all of them at once: the minimum of
 * {@code |Y - XW - b|² / 2n + λ Σ |w_j|} on standardised features, by block coordinate descent. A feature scores the
 * length of its row of W. One whose row is zero scores below zero, by how far it is from entering.
 *
 * @param alpha λ as a share of the least λ that keeps no feature, so that one value suits any data
 */
public record L21Regression(double alpha) implements GlobalRanker {
    public static final double DEFAULT_ALPHA = 0.1;

    /** The residuals are a dense table of rows by labels, and the weights one of features by labels. */
    private static final long MOST_CELLS = 1 << 26;

    /** The descent ends when no row of W moves by more than this share of λ. */
    private static final double TOLERANCE = 1e-4;

    private static final int MOST_PASSES = 1000;

    /** Less than this share of a column's mean square is what rounding leaves of a constant's variance. */
    private static final double NO_VARIANCE = 1e-12;

    public L21Regression {
        if (!(alpha > 0 && alpha <= 1)) {
            throw new InputException("The alpha of l21 is a share of the penalty that keeps no feature. Give a number"
                    + " above 0 and at most 1, such as 0.1.");
        }
    }

    /** A column with unit variance. It is not centred, so that its zeros stay. */
    private record Input(int feature, int[] rows, double[] values, double mean) {}

    @Override
    public Scores rank(RankingTask task) {
        Dataset data = task.data();
        if ((long) Math.max(data.rowCount(), data.featureCount()) * data.labelCount() > MOST_CELLS) {
            throw new InputException("l21 holds a number for each row and label, and for each feature and label, and "
                    + data.name() + " would need over " + MOST_CELLS + ". Use --min-label-count, or another scorer.");
        }
        Descent descent = new Descent(task);
        double penalty = alpha * descent.all().mapToDouble(descent::pull).max().orElse(0);
        int[] all = descent.all().toArray();
        int passes = 0;
        while (penalty > 0 && passes++ < MOST_PASSES && descent.pass(all, penalty) > TOLERANCE * penalty) {
            int[] kept = descent.all()
                    .filter(input -> descent.weights[input] != null)
                    .toArray();
            while (passes < MOST_PASSES && descent.pass(kept, penalty) > TOLERANCE * penalty) {
                passes++;
            }
        }
        double[] scores = new double[data.featureCount()];
        Arrays.fill(scores, -1);
        for (int input = 0; penalty > 0 && input < all.length; input++) {
            double[] own = descent.weights[input];
            int feature = descent.inputs.get(input).feature;
            double score = own == null ? Math.min(0, descent.pull(input) / penalty - 1) : length(own);
            scores[feature] = Math.max(scores[feature], score);
        }
        return Scores.of(scores);
    }

    private static double length(double[] vector) {
        double sum = 0;
        for (double value : vector) {
            sum += value * value;
        }
        return Math.sqrt(sum);
    }

    private static final class Descent {
        private final RankingTask task;
        private final List<Input> inputs = new ArrayList<>();
        private final double[] shares;
        private final double[][] residuals;
        private final double[] meanResidual;

        /** By input; null while it is all zero. */
        private final double[][] weights;

        Descent(RankingTask task) {
            this.task = task;
            Dataset data = task.data();
            double whole = Problem.weightOf(data, null);
            shares = new double[data.rowCount()];
            Arrays.setAll(shares, row -> data.weight(row) / whole);
            IntStream.range(0, data.featureCount()).filter(task.candidates()).forEach(this::addInputs);
            weights = new double[inputs.size()][];
            residuals = new double[data.rowCount()][data.labelCount()];
            meanResidual = new double[data.labelCount()];
            List<Column> labels = KnownLabels.of(task);
            for (int label = 0; label < labels.size(); label++) {
                for (int row : labels.get(label).rows()) {
                    residuals[row][label] = 1;
                    meanResidual[label] += shares[row];
                }
            }
        }

        IntStream all() {
            return IntStream.range(0, inputs.size());
        }

        /** A nominal feature of more than two values has an input for each. */
        private void addInputs(int feature) {
            Column column = task.data().features().get(feature);
            int values = task.data().feature(feature).isNumeric()
                    ? 0
                    : task.data().feature(feature).values().size();
            if (values <= 2) {
                addInput(feature, column);
                return;
            }
            Column.Builder[] indicators = new Column.Builder[values];
            Arrays.setAll(indicators, value -> new Column.Builder());
            for (int entry = 0; entry < column.size(); entry++) {
                // The first value is not stored. Any other value tells as much as it does.
                indicators[0].add(column.rows()[entry], Double.isNaN(column.value(entry)) ? Double.NaN : 1);
                if (!Double.isNaN(column.value(entry))) {
                    indicators[(int) column.value(entry)].add(column.rows()[entry], 1);
                }
            }
            Arrays.stream(indicators).forEach(indicator -> addInput(feature, indicator.build()));
        }

        /** A missing cell takes the mean of the known ones. */
        private void addInput(int feature, Column column) {
            int[] rows = column.rows();
            double known = 1;
            double sum = 0;
            for (int entry = 0; entry < rows.length; entry++) {
                boolean missing = Double.isNaN(column.value(entry));
                known -= missing ? shares[rows[entry]] : 0;
                sum += missing ? 0 : shares[rows[entry]] * column.value(entry);
            }
            double mean = sum / known;
            double[] values = new double[rows.length];
            double square = 0;
            for (int entry = 0; entry < rows.length; entry++) {
                values[entry] = Double.isNaN(column.value(entry)) ? mean : column.value(entry);
                square += shares[rows[entry]] * values[entry] * values[entry];
            }
            if (square - mean * mean > NO_VARIANCE * square) {
                double deviation = Math.sqrt(square - mean * mean);
                Arrays.setAll(values, entry -> values[entry] / deviation);
                inputs.add(new Input(feature, rows, values, mean / deviation));
            }
        }

        /** The length of the row of W that the input would get without a penalty. */
        double pull(int input) {
            return length(unpenalised(input));
        }

        private double[] unpenalised(int index) {
            Input input = inputs.get(index);
            double[] row = weights[index] == null ? new double[meanResidual.length] : weights[index].clone();
            add(row, -input.mean, meanResidual);
            for (int entry = 0; entry < input.rows.length; entry++) {
                add(row, shares[input.rows[entry]] * input.values[entry], residuals[input.rows[entry]]);
            }
            return row;
        }

        /** Gives each of these inputs its best row in turn, and returns the longest step. */
        double pass(int[] some, double penalty) {
            task.job().checkCancelled();
            double longest = 0;
            for (int index : some) {
                double[] best = unpenalised(index);
                double shrink = Math.max(0, 1 - penalty / length(best));
                if (shrink == 0 && weights[index] == null) {
                    continue;
                }
                Arrays.setAll(best, label -> shrink * best[label]);
                double[] step = best.clone();
                if (weights[index] != null) {
                    add(step, -1, weights[index]);
                }
                weights[index] = shrink == 0 ? null : best;
                Input input = inputs.get(index);
                add(meanResidual, -input.mean, step);
                for (int entry = 0; entry < input.rows.length; entry++) {
                    add(residuals[input.rows[entry]], -input.values[entry], step);
                }
                longest = Math.max(longest, length(step));
            }
            return longest;
        }

        private static void add(double[] target, double factor, double[] vector) {
            for (int label = 0; label < target.length; label++) {
                target[label] += factor * vector[label];
            }
        }
    }
}
