package mlfs.selection.greedy;

import mlfs.selection.GlobalRanker;
import mlfs.selection.Ranking;
import mlfs.selection.RankingTask;

/**
 * Lee and Kim's criterion of multivariate mutual information (2013): that of {@link D2f}, less the sum of I(f; y; z)
 * over the pairs of labels, so that what f says of two related labels counts once.
 */
public final class Pmu implements GlobalRanker {
    @Override
    public Ranking rank(RankingTask task) {
        LabelSums sums = new LabelSums(task);
        return D2f.rank(task, sums, Information.difference(sums.relevance, sums.interactionsOfLabels()));
    }
}
