package mlfs.learning;

import java.util.stream.IntStream;
import java.util.stream.Stream;
import mlfs.common.Order;

/** A model's answers for a batch of rows. A label is predicted exactly when its confidence is at least 0.5. */
public final class Predictions {
    private final double[][] byRow;
    private final double[][] probabilities;
    private final int labelCount;

    /** Takes confidences by label and row. */
    public Predictions(double[][] byLabel, int rowCount) {
        this(transposed(byLabel, rowCount), null, byLabel.length);
    }

    /** Takes both by row and label. {@code probabilities} is null unless they were asked for. */
    Predictions(double[][] byRow, double[][] probabilities, int labelCount) {
        this.byRow = byRow;
        this.probabilities = probabilities;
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

    /** These confidences as the true probabilities too, for a model that knows no better. */
    public Predictions takenAsProbabilities() {
        return new Predictions(byRow, Stream.of(byRow).map(double[]::clone).toArray(double[][]::new), labelCount);
    }

    public int rowCount() {
        return byRow.length;
    }

    public int labelCount() {
        return labelCount;
    }

    public double confidence(int row, int label) {
        return byRow[row][label];
    }

    public boolean isPredicted(int row, int label) {
        return byRow[row][label] >= 0.5;
    }

    /** One row's confidences by label. The array is shared: do not change it. */
    public double[] row(int row) {
        return byRow[row];
    }

    /** One row's true probabilities by label, if they come from a {@link PredictionStream#calibrated} stream. */
    public double[] probabilities(int row) {
        return probabilities[row];
    }

    /** The labels that a row gets, rising. */
    public int[] predicted(int row) {
        double[] confidences = byRow[row];
        IntStream.Builder predicted = IntStream.builder();
        for (int label = 0; label < confidences.length; label++) {
            if (confidences[label] >= 0.5) {
                predicted.add(label);
            }
        }
        return predicted.build().toArray();
    }

    /** A row's most confident labels, best first. Of tied ones the earlier comes first. */
    public int[] top(int row, int count) {
        return Order.highest(byRow[row], count);
    }

    /** A copy of the confidences, by label and row. */
    public double[][] confidences() {
        return transposed(byRow, labelCount);
    }
}
