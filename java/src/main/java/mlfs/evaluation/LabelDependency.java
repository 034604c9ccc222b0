package mlfs.evaluation;

import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import mlfs.data.Column;
import mlfs.data.Dataset;
import mlfs.data.Hierarchy;
import mlfs.data.RowSets;
import mlfs.data.SparseRows;

/** The share of sibling labels that depend on each other, by MULAN's unconditional chi-squared test. */
final class LabelDependency {
    /**
     * @param share null where no label has a sibling
     * @param labelsTested how many labels were each tested against all their siblings
     */
    record Estimate(Double share, int labelsTested) {}

    /** The 99% point of chi-squared with one degree of freedom. */
    private static final double CRITICAL_VALUE = 6.635;

    static final long MOST_PAIRS = 5_000_000;
    private static final int SAMPLED_LABELS = 1000;

    // How a stored cell of one label meets a stored cell of another: each is positive or unknown.
    private static final int BOTH_POSITIVE = 0;
    private static final int OTHER_UNKNOWN = 1;
    private static final int OWN_UNKNOWN = 2;
    private static final int BOTH_UNKNOWN = 3;

    private final Hierarchy hierarchy;
    private final int rowCount;
    private final List<Column> labels;
    private final SparseRows rows;
    private final int[] positives;
    private final int[] unknown;
    private final int[] roots;
    private final int[][] meetings;

    private LabelDependency(Dataset data) {
        // A row without any known label is in no test, and would meet every label.
        int[] blank = data.labels().stream()
                .map(Column::missingRows)
                .reduce(RowSets::intersection)
                .orElse(new int[0]);
        int[] kept = RowSets.difference(IntStream.range(0, data.rowCount()).toArray(), blank);
        hierarchy = data.hierarchy();
        rowCount = kept.length;
        labels = blank.length == 0
                ? data.labels()
                : data.labels().stream().map(label -> label.within(kept)).toList();
        rows = SparseRows.of(labels, rowCount);
        positives =
                labels.stream().mapToInt(label -> label.presentRows().length).toArray();
        unknown = labels.stream().mapToInt(label -> label.missingRows().length).toArray();
        roots = IntStream.range(0, hierarchy.size())
                .filter(label -> hierarchy.parents(label).length == 0)
                .toArray();
        meetings = new int[4][labels.size()];
    }

    /** Roots, and so all flat labels, are siblings of each other. Beyond {@code mostPairs}, labels are sampled. */
    static Estimate of(Dataset data, long mostPairs) {
        LabelDependency dependency = new LabelDependency(data);
        return dependency.among(dependency.pairCount() > mostPairs ? dependency.sample() : dependency.all());
    }

    private long pairCount() {
        return IntStream.concat(
                        IntStream.of(roots.length), IntStream.of(all()).map(label -> hierarchy.children(label).length))
                .mapToLong(siblings -> (long) siblings * (siblings - 1) / 2)
                .sum();
    }

    private int[] all() {
        return IntStream.range(0, labels.size()).toArray();
    }

    /** Evenly spaced by frequency, on which a label's share of dependent siblings hangs most. */
    private int[] sample() {
        List<Integer> byFrequency = IntStream.of(all())
                .boxed()
                .sorted(Comparator.comparingInt(label -> positives[label]))
                .toList();
        int size = Math.min(SAMPLED_LABELS, labels.size());
        return IntStream.range(0, size)
                .map(step -> byFrequency.get((int) ((step + 0.5) * labels.size() / size)))
                .toArray();
    }

    private Estimate among(int[] tested) {
        long pairs = 0;
        long dependent = 0;
        for (int label : tested) {
            countMeetings(labels.get(label), 1);
            for (int other : siblings(label)) {
                if (other != label) {
                    pairs++;
                    dependent += areDependent(label, other) ? 1 : 0;
                }
            }
            countMeetings(labels.get(label), -1);
        }
        return new Estimate(pairs == 0 ? null : (double) dependent / pairs, tested.length);
    }

    private int[] siblings(int label) {
        int[] parents = hierarchy.parents(label);
        return parents.length == 0
                ? roots
                : IntStream.of(parents)
                        .mapToObj(hierarchy::children)
                        .reduce(RowSets::union)
                        .orElseThrow();
    }

    /** Counting back down clears the counts in the time that it took to make them. */
    private void countMeetings(Column label, int step) {
        for (int entry = 0; entry < label.size(); entry++) {
            int row = label.rows()[entry];
            int own = Double.isNaN(label.value(entry)) ? OWN_UNKNOWN : BOTH_POSITIVE;
            for (int cell = rows.starts()[row]; cell < rows.starts()[row + 1]; cell++) {
                meetings[Double.isNaN(rows.value(cell)) ? own + OTHER_UNKNOWN : own][rows.columns()[cell]] += step;
            }
        }
    }

    /** Tests on the rows where both labels are known. */
    private boolean areDependent(int label, int other) {
        double known = (double) rowCount - unknown[label] - unknown[other] + meetings[BOTH_UNKNOWN][other];
        double first = positives[label] - meetings[OTHER_UNKNOWN][other];
        double second = positives[other] - meetings[OWN_UNKNOWN][other];
        double covariance = known * meetings[BOTH_POSITIVE][other] - first * second;
        return known * covariance * covariance > CRITICAL_VALUE * first * (known - first) * second * (known - second);
    }
}
