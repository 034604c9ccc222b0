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
        double[] relevance = Information.difference(sums.relevance, sums.interactionsOfLabels());
        double[] redundancy = new double[relevance.length];
        return ForwardSearch.rank(task, task.candidates(), sums.information, relevance, (picked, picks) -> {
            Information.add(sums.interactionsWith(picked), redundancy);
            return slot -> relevance[slot] - redundancy[slot];
        });
    }
}
