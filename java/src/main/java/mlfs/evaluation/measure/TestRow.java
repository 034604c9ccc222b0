package mlfs.evaluation.measure;

import java.util.Arrays;
import mlfs.data.RowSets;

/** One row's truth beside its prediction. Labels are rising indexes, and an unknown one is in no other list. */
public final class TestRow {
    private final double[] scores;
    private final int[] trueLabels;
    private final int[] unknownLabels;
    private final int[] predictedLabels;
    private final int[] hits;
    private final int[] ranks;
    private final int unknownTags;

    TestRow(double[] given, int[] predicted, int[] trueLabels, int[] unknownLabels, int unknownTags) {
        scores = unknownLabels.length == 0 ? given : given.clone();
        this.trueLabels = trueLabels;
        this.unknownTags = unknownTags;
        this.unknownLabels = unknownLabels;
        for (int label : unknownLabels) {
            scores[label] = Double.NaN;
        }
        predictedLabels = RowSets.difference(predicted, unknownLabels);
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
        double own = scores[label];
        int rank = 1;
        for (int earlier = 0; earlier < label; earlier++) {
            rank += scores[earlier] > own ? 1 : 0;
        }
        for (int later = label + 1; later < scores.length; later++) {
            rank += scores[later] >= own ? 1 : 0;
        }
        return rank;
    }

    /** NaN for a label whose truth is unknown. */
    public double score(int label) {
        return scores[label];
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

    /** How many further tags are true that are no labels of the model. They are missed, and rank below all others. */
    public int unknownTags() {
        return unknownTags;
    }

    public int knownCount() {
        return scores.length - unknownLabels.length;
    }

    /** The rising ranks of the true labels among the known ones. The most confident label has rank 1. */
    public int[] ranks() {
        return ranks;
    }
}
