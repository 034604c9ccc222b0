package mlfs.evaluation.measure;

import static mlfs.evaluation.measure.Measure.Direction.HIGHER;
import static mlfs.evaluation.measure.Measure.Direction.LOWER;

/** Measures of where a row's true labels stand when all its labels are ordered by confidence. */
final class RankingMeasures {
    static final Measure RANKING_LOSS =
            Measure.meanOverRows("ranking_loss", "Ranking loss", LOWER, RankingMeasures::rankingLoss);
    static final Measure AVERAGE_PRECISION =
            Measure.meanOverRows("average_precision", "Average precision", HIGHER, RankingMeasures::averagePrecision);
    static final Measure ONE_ERROR = Measure.meanOverRows("one_error", "One-error", LOWER, row -> 1 - hits(row, 1));
    static final Measure COVERAGE = Measure.meanOverRows("coverage", "Coverage", LOWER, RankingMeasures::coverage);

    private RankingMeasures() {}

    static Measure precisionAt(int k) {
        return Measure.meanOverRows("precision_at_" + k, "P@" + k, HIGHER, row -> (double) hits(row, k) / k);
    }

    static Measure ndcgAt(int k) {
        return Measure.meanOverRows("ndcg_at_" + k, "nDCG@" + k, HIGHER, row -> ndcg(row, k));
    }

    private static int hits(TestRow row, int k) {
        int[] ranks = row.ranks();
        int hits = 0;
        while (hits < ranks.length && ranks[hits] <= k) {
            hits++;
        }
        return hits;
    }

    private static double rankingLoss(TestRow row) {
        int[] ranks = row.ranks();
        long falseLabels = row.knownCount() - ranks.length;
        long reversed = row.unknownTags() * falseLabels;
        for (int i = 0; i < ranks.length; i++) {
            reversed += ranks[i] - (i + 1);
        }
        return reversed == 0 ? 0 : reversed / ((double) (ranks.length + row.unknownTags()) * falseLabels);
    }

    /** NaN for a row without labels, which is therefore left out. */
    private static double averagePrecision(TestRow row) {
        int[] ranks = row.ranks();
        double precision = 0;
        for (int i = 0; i < ranks.length; i++) {
            precision += (i + 1.0) / ranks[i];
        }
        return precision / (ranks.length + row.unknownTags());
    }

    /** Steps down from the first label, as in MULAN and the literature. scikit-learn counts one more. */
    private static double coverage(TestRow row) {
        int[] ranks = row.ranks();
        if (row.unknownTags() > 0) {
            return row.knownCount() + row.unknownTags() - 1;
        }
        return ranks.length == 0 ? 0 : ranks[ranks.length - 1] - 1;
    }

    private static double ndcg(TestRow row, int k) {
        int[] ranks = row.ranks();
        double gained = 0;
        double ideal = 0;
        for (int i = 0; i < Math.min(k, ranks.length + row.unknownTags()); i++) {
            // The logarithm's base cancels.
            gained += i < ranks.length && ranks[i] <= k ? 1 / Math.log(ranks[i] + 1) : 0;
            ideal += 1 / Math.log(i + 2);
        }
        return ideal == 0 ? 0 : gained / ideal;
    }
}
