package mlfs.selection.greedy;

import java.util.Arrays;
import mlfs.selection.LocalRanker;
import mlfs.selection.Problem;
import mlfs.selection.Ranking;
import mlfs.selection.RankingTask;

/**
 * Conditional mutual information maximisation (Fleuret, 2004): the least I(f; y | s) over the picked features s, which
 * is what f adds to the one that is most like it.
 */
public final class Cmim implements LocalRanker {
    @Override
    public Ranking rank(RankingTask task, Problem problem) {
        Information information = new Information(DiscreteRows.of(task), problem.rows());
        Information.Target label = information.target(problem.positives());
        double[] relevance = information.about(label);
        double[] least = new double[relevance.length];
        Arrays.fill(least, Double.POSITIVE_INFINITY);
        return ForwardSearch.rank(task, task.candidates(problem), information, relevance, (picked, picks) -> {
            double[] added = information.about(label, information.variable(picked));
            Arrays.setAll(least, slot -> Math.min(least[slot], added[slot]));
            return slot -> least[slot];
        });
    }
}
