package mlfs.selection.labelset;

import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import mlfs.data.Dataset;
import mlfs.data.RowSets;
import mlfs.data.SparseRows;
import mlfs.selection.GlobalRanker;
import mlfs.selection.Problem;
import mlfs.selection.RankingTask;
import mlfs.selection.Scores;
import mlfs.selection.counting.KnownLabels;

/**
 * ReliefF for several labels (RF-ML of Spolaôr, Cherman, Monard and Lee, 2013): how much a feature differs between
 * neighbouring rows whose labels differ, less how much it does between those whose labels agree. It is the ReliefF of
 * regression, with the share of labels that differ as the difference of the targets.
 */
public final class MlReliefF implements GlobalRanker {
    private static final int NEIGHBOURS = 10;
    /** Each visited row is compared with all rows, so a fixed number keeps the cost in step with the data. */
    private static final int MOST_VISITED = 1000;

    @Override
    public Scores rank(RankingTask task) {
        Dataset data = task.data();
        RowDifferences features = new RowDifferences(data.schema().features(), data.features(), data.rowCount());
        SparseRows labels = SparseRows.of(KnownLabels.of(task), data.rowCount());
        int[] rows = IntStream.range(0, data.rowCount())
                .filter(row -> data.weight(row) > 0)
                .toArray();
        int[] visited = sample(rows, task.seed());
        List<int[]> neighbours = task.job().map(visited.length, i -> features.nearest(visited[i], rows, NEIGHBOURS));

        double differing = 0;
        double agreeing = 0;
        double[] whereDiffering = new double[data.featureCount()];
        double[] whereAgreeing = new double[data.featureCount()];
        for (int i = 0; i < visited.length; i++) {
            double share = data.weight(visited[i]) / Problem.weightOf(data, neighbours.get(i));
            for (int neighbour : neighbours.get(i)) {
                double hamming = (double) differingLabels(labels, visited[i], neighbour) / data.labelCount();
                double differs = share * data.weight(neighbour) * hamming;
                double agrees = share * data.weight(neighbour) * (1 - hamming);
                differing += differs;
                agreeing += agrees;
                features.compare(visited[i], neighbour, (feature, difference) -> {
                    whereDiffering[feature] += differs * difference;
                    whereAgreeing[feature] += agrees * difference;
                });
            }
        }
        double[] scores = new double[data.featureCount()];
        for (int feature = 0; feature < scores.length; feature++) {
            scores[feature] = mean(whereDiffering[feature], differing) - mean(whereAgreeing[feature], agreeing);
        }
        return Scores.of(scores);
    }

    private static int[] sample(int[] rows, int seed) {
        return rows.length <= MOST_VISITED
                ? rows
                : new SplittableRandom(seed)
                        .ints(0, rows.length)
                        .distinct()
                        .limit(MOST_VISITED)
                        .map(place -> rows[place])
                        .toArray();
    }

    private static int differingLabels(SparseRows labels, int first, int second) {
        int[] one = Arrays.copyOfRange(labels.columns(), labels.starts()[first], labels.starts()[first + 1]);
        int[] other = Arrays.copyOfRange(labels.columns(), labels.starts()[second], labels.starts()[second + 1]);
        return one.length + other.length - 2 * RowSets.intersection(one, other).length;
    }

    private static double mean(double sum, double weight) {
        return weight > 0 ? sum / weight : 0;
    }
}
