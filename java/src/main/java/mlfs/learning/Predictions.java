package mlfs.learning;

import java.util.Arrays;
import java.util.BitSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import mlfs.common.Order;
import mlfs.data.Hierarchy;
import mlfs.learning.decision.Thresholds;

/** A model's answers for a batch of rows: each label's score, and apart from those the labels that a row gets. */
public final class Predictions {
    private final double[][] scores;
    private final int[][] predicted;
    private final double[][] confidences;
    private final int labelCount;

    /** By row, the labels that are ranked last whatever their scores; null if there are none. */
    private final BitSet[] implied;

    /** Takes scores by label and row, and predicts those of 0.5 or more. */
    public Predictions(double[][] byLabel, int rowCount) {
        labelCount = byLabel.length;
        scores = transposed(byLabel, rowCount);
        confidences = scores;
        Thresholds half = Thresholds.half(labelCount);
        predicted = Stream.of(scores).map(row -> half.labels(row, null)).toArray(int[][]::new);
        implied = null;
    }

    /** Takes all by row. {@code confidences} is null unless they were asked for. */
    public Predictions(double[][] scores, int[][] predicted, double[][] confidences, int labelCount) {
        this(scores, predicted, confidences, labelCount, null);
    }

    private Predictions(
            double[][] scores, int[][] predicted, double[][] confidences, int labelCount, BitSet[] implied) {
        this.implied = implied;
        this.scores = scores;
        this.predicted = predicted;
        this.confidences = confidences;
        this.labelCount = labelCount;
    }

    static double[][] transposed(double[][] table, int width) {
        double[][] transposed = new double[width][table.length];
        for (int line = 0; line < table.length; line++) {
            for (int place = 0; place < width; place++) {
                transposed[place][line] = table[line][place];
            }
        }
        return transposed;
    }

    /** These predictions without the labels that lie above another of the row's. The scores stay. */
    public Predictions mostSpecific(Hierarchy labels) {
        BitSet[] above = Stream.of(predicted).map(labels::ancestors).toArray(BitSet[]::new);
        int[][] kept = new int[predicted.length][];
        Arrays.setAll(kept, row -> IntStream.of(predicted[row])
                .filter(label -> !above[row].get(label))
                .toArray());
        return new Predictions(scores, kept, confidences, labelCount, above);
    }

    public int rowCount() {
        return scores.length;
    }

    public int labelCount() {
        return labelCount;
    }

    /** A probability, if {@link LabelScores#areProbabilities}. No rule changes it. */
    public double score(int row, int label) {
        return scores[row][label];
    }

    /** One row's scores by label. The array is shared: do not change it. */
    public double[] scores(int row) {
        return scores[row];
    }

    public boolean isPredicted(int row, int label) {
        return Arrays.binarySearch(predicted[row], label) >= 0;
    }

    /** The labels that a row gets, rising. The array is shared: do not change it. */
    public int[] predicted(int row) {
        return predicted[row];
    }

    /** A row's labels with the highest scores, best first. Of tied ones the earlier comes first. */
    public int[] top(int row, int count) {
        double[] keys = implied == null ? scores[row] : scores[row].clone();
        if (implied != null) {
            implied[row].stream().forEach(label -> keys[label] = Double.NEGATIVE_INFINITY);
        }
        return Order.highest(keys, count);
    }

    /** One row's {@link Confidences} by label, from a stream {@link PredictionStream#withConfidences}. */
    public double[] confidences(int row) {
        return confidences[row];
    }

    /** A copy of all confidences, by label and row. */
    public double[][] confidences() {
        return transposed(confidences, labelCount);
    }
}
