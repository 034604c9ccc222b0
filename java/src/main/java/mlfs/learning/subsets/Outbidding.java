package mlfs.learning.subsets;

import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import mlfs.common.Job;
import mlfs.data.Column;
import mlfs.data.Dataset;
import mlfs.selection.Problem;
import mlfs.selection.Selection;

/** Tells the user when a budget leaves a label with no feature although there is evidence for one. */
public final class Outbidding {
    /** With these limits, the check costs little beside the fit. */
    private static final int MOST_LABELS = 20;

    private static final long MOST_CELLS = 2_000_000;

    private Outbidding() {}

    public static void notice(Selection selection, boolean underParents, String groupColumn, Job job) {
        List<Integer> bare = selection.problems().stream()
                .filter(problem -> !problem.isConstant()
                        && selection.byLabel().get(problem.label()).size() == 0)
                .sorted(Comparator.comparingDouble(
                        problem -> -Math.min(problem.positiveWeight(), problem.negativeWeight())))
                .map(Problem::label)
                .toList();
        if (bare.isEmpty()) {
            return;
        }
        Dataset data = thinned(selection.data());
        List<Problem> all = Problem.allOf(data, underParents);
        List<Problem> checked = bare.stream().limit(MOST_LABELS).map(all::get).toList();
        List<List<Finding>> findings = Subsets.find(data, checked, new BitSet(), groupColumn, job);
        List<String> outbid = IntStream.range(0, checked.size())
                .filter(place -> !findings.get(place).isEmpty())
                .mapToObj(place -> data.hierarchy().name(checked.get(place).label()))
                .toList();
        if (!outbid.isEmpty()) {
            job.notice(
                    "The budget leaves " + bare.size() + " of " + all.size() + " labels with no feature. Other labels"
                            + " outbid these, which do have a signal: " + String.join(", ", outbid)
                            + (bare.size() > MOST_LABELS ? " (of the " + MOST_LABELS + " commonest)" : "")
                            + ". Raise --budget, or use -k, which gives every label features.");
        }
    }

    private static Dataset thinned(Dataset data) {
        long cells = data.features().stream().mapToLong(Column::size).sum();
        int step = (int) (cells / MOST_CELLS) + 1;
        return step == 1
                ? data
                : data.rows(IntStream.iterate(0, row -> row < data.rowCount(), row -> row + step)
                        .toArray());
    }
}
