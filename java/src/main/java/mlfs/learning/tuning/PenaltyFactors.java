package mlfs.learning.tuning;

import java.util.Arrays;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import mlfs.data.Dataset;
import mlfs.data.RowSets;
import mlfs.learning.weighting.TfIdf;
import mlfs.selection.Ranking;

/**
 * How freely each selected feature's weight may grow. A few features often carry a label, so one penalty for all would
 * hold those back or let the many weak ones overfit.
 */
final class PenaltyFactors {
    /** A feature in this many rows gets half the credit for its odds. */
    private static final double ROWS_FOR_HALF_CREDIT = 5;

    private static final double SCORE_SHARE = 0.25;
    private static final double LEAST = 1e-3;

    private PenaltyFactors() {}

    /**
     * A factor on C for each feature of the reduced problem, 1 on average: partly from its score, and partly, for a
     * sparse feature, from how much likelier it is in one class than in the other.
     */
    static double[] of(Dataset reduced, Ranking ranking) {
        int[] columns = ranking.columns();
        double[] scores = new double[columns.length];
        for (int rank = 0; rank < columns.length; rank++) {
            scores[Arrays.binarySearch(columns, ranking.features()[rank])] = Math.max(0, ranking.scores()[rank]);
        }
        int[] positives = reduced.labels().get(0).rows();
        double[] odds = new double[columns.length];
        for (int place = 0; place < odds.length; place++) {
            int[] rows = reduced.features().get(place).rows();
            int hits = rows.length < positives.length
                    ? RowSets.intersection(rows, positives).length
                    : RowSets.intersection(positives, rows).length;
            double ratio = Math.log((hits + 0.5)
                    / (positives.length + 1)
                    / ((rows.length - hits + 0.5) / (reduced.rowCount() - positives.length + 1)));
            odds[place] = TfIdf.isSparse(reduced, place)
                    ? ratio * ratio * rows.length / (rows.length + ROWS_FOR_HALF_CREDIT)
                    : Double.NaN;
        }
        double[] byScore = relativeToMean(scores);
        double[] byOdds = relativeToMean(odds);
        return IntStream.range(0, odds.length)
                .mapToDouble(place -> LEAST + SCORE_SHARE * byScore[place] + (1 - SCORE_SHARE) * byOdds[place])
                .toArray();
    }

    /** NaN counts as the mean. */
    private static double[] relativeToMean(double[] values) {
        double mean = DoubleStream.of(values)
                .filter(value -> !Double.isNaN(value))
                .average()
                .orElse(0);
        return DoubleStream.of(values)
                .map(value -> mean > 0 && !Double.isNaN(value) ? value / mean : 1)
                .toArray();
    }
}
