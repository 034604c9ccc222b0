package mlfs.selection;

import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import mlfs.common.Job;
import mlfs.selection.aggregation.ScoreSummary;

/** What is kept of a local ranker's answers: each label's best features, and each feature's mean, min and max. */
final class LabelRankings {
    /** How many scores are held at once. More labels than fit are ranked in several blocks. */
    private static final int BLOCK_CELLS = 1 << 24;

    private static final int LEAST_LABELS_PER_THREAD = 8;

    final List<Problem> problems;
    final int depth;
    /** By label. A constant problem has no features. */
    final Ranking[] rankings;

    final double seconds;
    private final IntPredicate candidates;
    private final Ties ties;
    private final int width;
    /** Whether any answer was an order, and not scores. */
    private boolean ordered;

    private ScoreSummary summary;

    /**
     * @param summarised whether a global set will be wanted. Scores for all features are summarised in any case, since
     *     that costs less than it did to make them
     */
    LabelRankings(RankerRun run, List<Problem> problems, boolean summarised) {
        long start = System.nanoTime();
        RankingTask task = run.task();
        Job job = task.job();
        this.problems = problems;
        depth = task.depth();
        ties = run.ties();
        candidates = task.candidates();
        width = task.data().featureCount();
        rankings = new Ranking[problems.size()];
        Arrays.fill(rankings, Ranking.NONE);
        List<Problem> varied = RankerRun.inWorkingOrder(problems);
        int blockSize = Math.max(LEAST_LABELS_PER_THREAD * job.threads(), BLOCK_CELLS / width);
        for (int from = 0; from < varied.size(); from += blockSize) {
            List<Problem> block = varied.subList(from, Math.min(varied.size(), from + blockSize));
            List<Preference> answers = job.map(block.size(), i -> {
                Preference answer = run.ask(block.get(i));
                rankings[block.get(i).label()] = run.best(answer, task.candidates(block.get(i)));
                return answer;
            });
            for (Preference answer : answers) {
                ordered |= answer instanceof Ranking;
                if (answer instanceof Scores scores && (summarised || scores.baseline() == null)) {
                    summary = summary == null ? new ScoreSummary(width) : summary;
                    summary.add(scores);
                }
            }
        }
        seconds = (System.nanoTime() - start) / 1e9;
    }

    boolean canAggregate() {
        return ordered || summary != null || varied().isEmpty();
    }

    /** The problems that are not constant, in column order. */
    List<Problem> varied() {
        return problems.stream().filter(problem -> !problem.isConstant()).toList();
    }

    /** The best {@code k} features of each of the {@link #varied} problems, with scores that can be compared. */
    List<Ranking> comparable(int k) {
        return varied().stream()
                .map(problem -> rankings[problem.label()])
                .map(ranking -> ordered ? ranking.byPlace(k) : ranking.top(k))
                .toList();
    }

    ScoreSummary summary(int k) {
        return ordered ? ScoreSummary.of(comparable(k), width) : summary;
    }

    Ranking best(double[] scores, int k) {
        return Scores.of(scores).best(k, candidates, ties);
    }
}
