package mlfs.selection.greedy;

import java.util.Arrays;
import mlfs.selection.LocalRanker;
import mlfs.selection.Problem;
import mlfs.selection.Ranking;
import mlfs.selection.RankingTask;

/**
 * Joint mutual information (Yang and Moody, 1999): the sum of I(f, s; y) over the picked features s. It is reported as
 * the mean, which picks the same. By the chain rule, I(f, s; y) = I(s; y) + I(f; y | s).
 */
public final class Jmi implements LocalRanker {
    @Override
    public Ranking rank(RankingTask task, Problem problem) {
        Information information = new Information(DiscreteRows.of(task), problem.rows());
        Information.Target label = information.target(problem.positives());
        double[] relevance = information.about(label);
        double[] joint = new double[relevance.length];
        return ForwardSearch.rank(task, task.candidates(problem), information, relevance, (picked, picks) -> {
            double[] added = information.about(label, information.variable(picked));
            Arrays.setAll(joint, slot -> joint[slot] + relevance[picked] + added[slot]);
            return slot -> joint[slot] / picks;
        });
    }
}
