package mlfs.evaluation.update;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import mlfs.common.Job;
import mlfs.data.RowGroups;
import mlfs.evaluation.measure.EmptyLabels;
import mlfs.evaluation.measure.LabelCounts;

/** Intervals for the differences between two models' measures. Each resample of the rows is the same for both. */
final class PairedBootstrap {
    static final List<String> MEASURES = List.of("micro_f1", "macro_f1", "micro_precision", "micro_recall");

    private static final int RESAMPLES = 1000;
    private static final double TAIL = 0.025;

    /** A model's true positives, false positives and false negatives: for each row, the labels. */
    record Outcomes(int[][] tp, int[][] fp, int[][] fn, int labelCount) {
        /** The counts if each row is there so many times. None of the measures needs the true negatives. */
        LabelCounts counts(int[] times) {
            return new LabelCounts(sum(tp, times), sum(fp, times), sum(fn, times), new long[labelCount]);
        }

        private long[] sum(int[][] byRow, int[] times) {
            long[] sums = new long[labelCount];
            for (int row = 0; row < byRow.length; row++) {
                for (int label : byRow[row]) {
                    sums[label] += times[row];
                }
            }
            return sums;
        }
    }

    private PairedBootstrap() {}

    /** The {@link #MEASURES}. */
    static double[] measures(LabelCounts counts) {
        double tp = Arrays.stream(counts.tp()).sum();
        double fp = Arrays.stream(counts.fp()).sum();
        double fn = Arrays.stream(counts.fn()).sum();
        double macro = IntStream.range(0, counts.tp().length)
                .mapToDouble(label -> counts.f1(label, EmptyLabels.SKIP))
                .filter(f -> !Double.isNaN(f))
                .average()
                .orElse(0);
        return new double[] {
            2 * tp / Math.max(1, 2 * tp + fp + fn), macro, tp / Math.max(1, tp + fp), tp / Math.max(1, tp + fn)
        };
    }

    /** For each measure, the ends of the 95% percentile interval. The rows of a group are drawn together. */
    static double[][] intervals(Outcomes before, Outcomes after, int[] groups, int seed, Job job) {
        int groupCount = RowGroups.count(groups);
        long[] seeds = new Random(seed).longs(RESAMPLES).toArray();
        List<double[]> differences = job.map(RESAMPLES, resample -> {
            int[] drawn = new int[groupCount];
            new Random(seeds[resample]).ints(groupCount, 0, groupCount).forEach(group -> drawn[group]++);
            int[] times = IntStream.of(groups).map(group -> drawn[group]).toArray();
            double[] old = measures(before.counts(times));
            double[] gains = measures(after.counts(times));
            Arrays.setAll(gains, measure -> gains[measure] - old[measure]);
            return gains;
        });
        int cut = (int) (TAIL * RESAMPLES);
        return IntStream.range(0, MEASURES.size())
                .mapToObj(measure -> differences.stream()
                        .mapToDouble(gains -> gains[measure])
                        .sorted()
                        .toArray())
                .map(sorted -> new double[] {sorted[cut], sorted[RESAMPLES - 1 - cut]})
                .toArray(double[][]::new);
    }
}
