package mlfs.learning.adaptation;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import mlfs.common.Job;
import mlfs.data.Column;
import mlfs.data.Dataset;
import mlfs.data.Feature;
import mlfs.data.SparseRows;

/** Zhang and Zhou's ML-kNN: Bayes' rule on how many of a row's neighbours have a label, with MULAN's defaults. */
public final class MlKnn implements JointModel {
    private static final double SMOOTHING = 1;

    private final List<Column> columns;
    private final int[][] labelsByRow;
    private final double[][] posteriors;
    private final NeighbourSearch search;

    /**
     * @param columns the training rows' features
     * @param posteriors by label, and by the number of neighbours that have it
     */
    public MlKnn(List<Feature> described, List<Column> columns, int[][] labelsByRow, double[][] posteriors) {
        this.columns = columns;
        this.labelsByRow = labelsByRow;
        this.posteriors = posteriors;
        search = new NeighbourSearch(described, columns, labelsByRow.length);
    }

    public static MlKnn fit(Dataset data, int neighbours, int seed, Job job) {
        SparseRows positives = SparseRows.of(
                data.labels().stream()
                        .map(label -> Column.ones(label.presentRows()))
                        .toList(),
                data.rowCount());
        int[][] labelsByRow = new int[data.rowCount()][];
        Arrays.setAll(
                labelsByRow,
                row -> Arrays.copyOfRange(
                        positives.columns(), positives.starts()[row], positives.starts()[row + 1]));
        double[][] posteriors = new double[data.labelCount()][];
        MlKnn model = new MlKnn(data.schema().features(), data.features(), labelsByRow, posteriors);

        int count = Math.max(0, Math.min(neighbours, data.rowCount() - 1));
        int[][] nearest = model.search.ofTrainingRows(count, job);
        int[][] with = new int[data.labelCount()][count + 1];
        int[][] without = new int[data.labelCount()][count + 1];
        SparseRows truth = SparseRows.of(data.labels(), data.rowCount());
        for (int row = 0; row < nearest.length; row++) {
            int[] votes = model.votes(nearest[row]);
            int entry = truth.starts()[row];
            for (int label = 0; label < votes.length; label++) {
                if (entry == truth.starts()[row + 1] || truth.columns()[entry] != label) {
                    without[label][votes[label]]++;
                } else if (truth.value(entry++) == 1) {
                    with[label][votes[label]]++;
                }
            }
        }
        Random random = new Random(seed);
        Arrays.setAll(posteriors, label -> posteriors(with[label], without[label], random));
        return model;
    }

    /** MULAN tosses an unseeded coin at every tie. Here it is tossed once, so equal rows get equal answers. */
    private static double[] posteriors(int[] with, int[] without, Random random) {
        int positives = IntStream.of(with).sum();
        int negatives = IntStream.of(without).sum();
        double prior = (SMOOTHING + positives) / (2 * SMOOTHING + positives + negatives);
        double[] posteriors = new double[with.length];
        for (int votes = 0; votes < with.length && positives + negatives > 0; votes++) {
            double in = prior * ((SMOOTHING + with[votes]) / (SMOOTHING * with.length + positives));
            double out = (1 - prior) * ((SMOOTHING + without[votes]) / (SMOOTHING * with.length + negatives));
            boolean predicted = in == out ? random.nextBoolean() : in > out;
            posteriors[votes] = predicted ? in / (in + out) : Math.min(in / (in + out), Math.nextDown(0.5));
        }
        return posteriors;
    }

    private int[] votes(int[] neighbours) {
        int[] votes = new int[posteriors.length];
        for (int neighbour : neighbours) {
            for (int label : labelsByRow[neighbour]) {
                votes[label]++;
            }
        }
        return votes;
    }

    @Override
    public double[][] confidences(List<Column> features, int rowCount, Job job) {
        int[][] nearest = search.of(features, rowCount, posteriors[0].length - 1, job);
        double[][] confidences = new double[posteriors.length][rowCount];
        for (int row = 0; row < rowCount; row++) {
            int[] votes = votes(nearest[row]);
            for (int label = 0; label < votes.length; label++) {
                confidences[label][row] = posteriors[label][votes[label]];
            }
        }
        return confidences;
    }

    public List<Column> columns() {
        return columns;
    }

    public int[][] labelsByRow() {
        return labelsByRow;
    }

    public double[][] posteriors() {
        return posteriors;
    }
}
