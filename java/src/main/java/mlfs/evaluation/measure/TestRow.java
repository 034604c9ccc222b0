package mlfs.evaluation.measure;

import java.util.Arrays;
import mlfs.data.RowSets;

/** One row's truth beside its prediction. Labels are rising indexes, and an unknown one is in no other list. */
public final class TestRow {
    private final double[] confidences;
    private final int[] trueLabels;
    private final int[] unknownLabels;
    private final int[] predictedLabels;
    private final int[] hits;
    private final int[] ranks;

    TestRow(double[] given, int[] trueLabels, int[] unknownLabels, LabelRanks ranker) {
        confidences = unknownLabels.length == 0 ? given : given.clone();
        this.trueLabels = trueLabels;
        this.unknownLabels = unknownLabels;
        for (int label : unknownLabels) {
            confidences[label] = Double.NaN;
        }
        predictedLabels = predicted(confidences);
        hits = RowSets.intersection(trueLabels, predictedLabels);
        ranks = ranker.of(trueLabels, confidences);
    }

    private static int[] predicted(double[] confidences) {
        int[] labels = new int[8];
        int count = 0;
        for (int label = 0; label < confidences.length; label++) {
            if (confidences[label] >= 0.5) {
                labels = count < labels.length ? labels : Arrays.copyOf(labels, 2 * count);
                labels[count++] = label;
            }
        }
        return Arrays.copyOf(labels, count);
    }

    /** NaN for a label whose truth is unknown. */
    public double confidence(int label) {
        return confidences[label];
    }

    public int[] trueLabels() {
        return trueLabels;
    }

    public int[] predictedLabels() {
        return predictedLabels;
    }

    /** The labels that are both true and predicted. */
    public int[] hits() {
        return hits;
    }

    public int[] unknownLabels() {
        return unknownLabels;
    }

    public int knownCount() {
        return confidences.length - unknownLabels.length;
    }

    /** The rising ranks of the true labels among the known ones. The most confident label has rank 1. */
    public int[] ranks() {
        return ranks;
    }
}
