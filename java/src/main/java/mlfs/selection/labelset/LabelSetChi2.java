package mlfs.selection.labelset;

import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.IntBuffer;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import mlfs.data.Dataset;
import mlfs.data.SparseRows;
import mlfs.selection.GlobalRanker;
import mlfs.selection.Problem;
import mlfs.selection.RankingTask;
import mlfs.selection.Scores;
import mlfs.selection.counting.Bins;
import mlfs.selection.counting.CodeCounter;
import mlfs.selection.counting.CodeCounts;
import mlfs.selection.counting.CodedRows;
import mlfs.selection.counting.KnownLabels;

/**
 * Chi-squared between a feature and the label powerset, in which each distinct set of labels is a class (Trohidis,
 * Tsoumakas, Kalliris and Vlahavas, 2008). The sum starts as if every class had only zeros, and is corrected for the
 * cells that a class has, so the many classes cost no more than the non-zero cells.
 */
public final class LabelSetChi2 implements GlobalRanker {
    /** The scores are large, and the digits beyond these would break ties by rounding error. */
    private static final MathContext DIGITS = new MathContext(12);

    /** Less than this share of the weight is what subtraction leaves of nothing. */
    private static final double NO_SHARE = 1e-12;

    @Override
    public Scores rank(RankingTask task) {
        Dataset data = task.data();
        CodedRows coded = new CodedRows(Bins.of(data), data.rowCount());
        double whole = Problem.weightOf(data, null);
        double[] totals = coded.weigh(IntStream.range(0, data.rowCount()).toArray(), data.weights());
        double[] stored = new double[coded.slotCount()];
        IntStream.range(0, totals.length).forEach(code -> stored[coded.slot(code)] += totals[code]);

        double[] sums = new double[stored.length];
        for (int slot = 0; slot < sums.length; slot++) {
            sums[slot] = stored[slot] + cell(whole, whole, 1 - stored[slot] / whole);
        }
        CodeCounter counter = new CodeCounter(coded, data.weights());
        for (int[] rows : rowsByLabelSet(task)) {
            task.job().checkCancelled();
            double weight = Problem.weightOf(data, rows);
            CodeCounts tally = counter.tally(rows);
            for (int entry = 0; entry < tally.size(); ) {
                int slot = coded.slot(tally.codes()[entry]);
                double zeros = weight;
                for (; entry < tally.size() && coded.slot(tally.codes()[entry]) == slot; entry++) {
                    double share = totals[tally.codes()[entry]] / whole;
                    sums[slot] += cell(tally.weight(entry), weight, share) - cell(0, weight, share);
                    zeros -= tally.weight(entry);
                }
                double zeroShare = 1 - stored[slot] / whole;
                sums[slot] += cell(zeros, weight, zeroShare) - cell(weight, weight, zeroShare);
            }
        }
        double[] scores = new double[data.featureCount()];
        for (int slot = 0; slot < sums.length; slot++) {
            scores[coded.feature(slot)] = new BigDecimal(Math.max(0, sums[slot]), DIGITS).doubleValue();
        }
        return Scores.of(scores);
    }

    /** What a class of some weight adds for a value that has the given share of all rows. */
    private static double cell(double observed, double weight, double share) {
        double expected = weight * share;
        return weight > 0 && share > NO_SHARE ? (observed - expected) * (observed - expected) / expected : 0;
    }

    private static List<int[]> rowsByLabelSet(RankingTask task) {
        SparseRows labels = SparseRows.of(KnownLabels.of(task), task.data().rowCount());
        Map<IntBuffer, IntStream.Builder> sets = new LinkedHashMap<>();
        for (int row = 0; row < labels.rowCount(); row++) {
            int from = labels.starts()[row];
            IntBuffer set = IntBuffer.wrap(labels.columns(), from, labels.starts()[row + 1] - from);
            sets.computeIfAbsent(set, key -> IntStream.builder()).add(row);
        }
        return sets.values().stream().map(rows -> rows.build().toArray()).toList();
    }
}
