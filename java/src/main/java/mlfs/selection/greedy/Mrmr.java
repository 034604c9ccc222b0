package mlfs.selection.greedy;

import mlfs.selection.LocalRanker;
import mlfs.selection.Problem;
import mlfs.selection.Ranking;
import mlfs.selection.RankingTask;

/**
 * Minimum redundancy, maximum relevance (Peng, Long and Ding, 2005): I(f; y) less the mean of I(f; s) over the picked
 * features s.
 */
public final class Mrmr implements LocalRanker {
    @Override
    public Ranking rank(RankingTask task, Problem problem) {
        Information information = new Information(DiscreteRows.of(task), problem.rows());
        Information.Target label = information.target(problem.positives());
        double[] relevance = information.about(label);
        double[] redundancy = new double[relevance.length];
        return ForwardSearch.rank(task, task.candidates(problem), information, relevance, (picked, picks) -> {
            Information.add(information.with(information.variable(picked)), redundancy);
            return slot -> relevance[slot] - redundancy[slot] / picks;
        });
    }
}
