package mlfs.selection.greedy;

import mlfs.selection.GlobalRanker;
import mlfs.selection.Ranking;
import mlfs.selection.RankingTask;

/**
 * Lee and Kim's scalable criterion for large label sets (2017): the sum of I(f; y) over the labels y, times 1 less the
 * sum of I(f; s) / H(f) over the picked features s. A pick costs the same however many labels there are.
 */
public final class Scls implements GlobalRanker {
    @Override
    public Ranking rank(RankingTask task) {
        LabelSums sums = new LabelSums(task);
        double[] relevance = sums.relevance;
        double[] entropies = sums.information.entropies();
        double[] redundancy = new double[relevance.length];
        return ForwardSearch.rank(task, task.candidates(), sums.information, relevance, (picked, picks) -> {
            Information.add(sums.information.with(sums.information.variable(picked)), redundancy);
            return slot -> relevance[slot] * (1 - redundancy[slot] / entropies[slot]);
        });
    }
}
