package mlfs.selection.greedy;

import mlfs.selection.GlobalRanker;
import mlfs.selection.Ranking;
import mlfs.selection.RankingTask;

/**
 * Lee and Kim's criterion of interaction information (2015): the sum of I(f; y) over the labels y, less the sum of
 * I(f; s; y) over the labels and the picked features s.
 */
public final class D2f implements GlobalRanker {
    @Override
    public Ranking rank(RankingTask task) {
        LabelSums sums = new LabelSums(task);
        return rank(task, sums, sums.relevance);
    }

    static Ranking rank(RankingTask task, LabelSums sums, double[] relevance) {
        double[] redundancy = new double[relevance.length];
        return ForwardSearch.rank(task, task.candidates(), sums.information, relevance, (picked, picks) -> {
            Information.add(sums.interactionsWith(picked), redundancy);
            return slot -> relevance[slot] - redundancy[slot];
        });
    }
}
