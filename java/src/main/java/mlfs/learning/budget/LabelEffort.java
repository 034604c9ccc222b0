package mlfs.learning.budget;

import java.util.List;
import mlfs.learning.tuning.TuningGoal;
import mlfs.selection.Problem;

/**
 * How much work and weight each label gets. The work follows the budget and the label's positives, never the rows.
 *
 * @param problems those that have something to learn
 * @param usualRoot the mean root of their numbers of positives
 */
record LabelEffort(int budget, List<Problem> problems, double usualRoot, TuningGoal goal) {
    private static final int LEAST_CANDIDATES = 60;
    private static final int CANDIDATES_PER_PLACE = 3;

    /** A common label can also use features that tell only beside others, and those rank low in the screening. */
    private static final int CANDIDATES_PER_POSITIVE = 3;

    private static final int MOST_POSITIVES_COUNTED = 700;

    private static final int NEGATIVES_PER_POSITIVE = 8;

    /** The further negative rows, which all labels share within the bounds below. */
    private static final int SHARED_NEGATIVES = 1_000_000;

    private static final int LEAST_NEGATIVES = 50;
    private static final int MOST_NEGATIVES = 500;

    static LabelEffort of(int budget, List<Problem> problems, TuningGoal goal) {
        return new LabelEffort(
                budget,
                problems,
                problems.stream().mapToDouble(LabelEffort::root).average().orElseThrow(),
                goal);
    }

    static double root(Problem problem) {
        return Math.sqrt(problem.positives().length);
    }

    /** How many features all labels may keep together. */
    long total() {
        return (long) budget * problems.size();
    }

    int candidates(Problem problem) {
        double usual = LEAST_CANDIDATES + (double) CANDIDATES_PER_PLACE * budget;
        return (int) (usual * root(problem) / usualRoot
                + CANDIDATES_PER_POSITIVE * Math.min(problem.positives().length, MOST_POSITIVES_COUNTED));
    }

    /** About how many negative rows a fit sees. */
    double negatives(Problem problem) {
        int share = Math.max(LEAST_NEGATIVES, Math.min(MOST_NEGATIVES, SHARED_NEGATIVES / problems.size()));
        return share + (double) NEGATIVES_PER_POSITIVE * problem.positives().length;
    }

    /** What a nat of the label's loss is worth. To macro F, a row of a rare label matters more. */
    double worth(Problem problem) {
        return goal == TuningGoal.MACRO_F1 ? Math.sqrt(usualRoot / root(problem)) : 1;
    }
}
