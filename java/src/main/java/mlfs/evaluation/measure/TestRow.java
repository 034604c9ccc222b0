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

    TestRow(double[] given, int[] trueLabels, int[] unknownLabels) {
        confidences = unknownLabels.length == 0 ? given : given.clone();
        this.trueLabels = trueLabels;
        this.unknownLabels = unknownLabels;
        for (int label : unknownLabels) {
            confidences[label] = Double.NaN;
        }
        predictedLabels = predicted(confidences);
        hits = RowSets.intersection(trueLabels, predictedLabels);
        ranks = new int[trueLabels.length];
        Arrays.setAll(ranks, i -> rank(trueLabels[i]));
        Arrays.sort(ranks);
    }

    /**
     * MULAN's rank, in which the later of two tied labels comes first. Counting is far cheaper than sorting when few of
     * many labels are true. An unknown label's NaN fails both comparisons.
     */
    private int rank(int label) {
        double own = confidences[label];
        int rank = 1;
        for (int earlier = 0; earlier < label; earlier++) {
            rank += confidences[earlier] > own ? 1 : 0;
        }
        for (int later = label + 1; later < confidences.length; later++) {
            rank += confidences[later] >= own ? 1 : 0;
        }
        return rank;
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
