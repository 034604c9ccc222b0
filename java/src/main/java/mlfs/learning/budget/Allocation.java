package mlfs.learning.budget;

import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleFunction;
import java.util.stream.IntStream;
import mlfs.common.Job;
import mlfs.selection.Ranking;
import mlfs.selection.embedded.ScaledColumns;

/** Shares the budget out: one L1 penalty gives all labels shortlists that exceed it, and the best of those are kept. */
final class Allocation {
    /** How many times the budget the shortlists hold. */
    private static final double SURPLUS = 1.4;

    private static final int SAMPLED_LABELS = 40;

    /** Below this penalty, in nats, a weight changes no prediction, and the rest of a large budget stays unspent. */
    private static final double LEAST_PENALTY = 0.02;

    private Allocation() {}

    /** The penalty under which the shortlists have their planned length, as the paths of a sample foretell it. */
    static double penalty(LabelFitter fitter, Job job) {
        LabelSample sample = LabelSample.of(fitter.plan().problems(), SAMPLED_LABELS);
        List<ScreenedColumns> candidates =
                job.map(sample.size(), i -> fitter.screen(sample.problems().get(i)));
        List<DoubleFunction<LabelWeights>> paths =
                job.map(sample.size(), i -> fitter.shortlists(sample.problems().get(i), candidates.get(i)));
        double wanted = SURPLUS * fitter.plan().total();
        double step = 2;
        double before = 0;
        double penalty = candidates.stream()
                        .mapToDouble(ScreenedColumns::firstPenalty)
                        .max()
                        .orElseThrow()
                / step;
        // Rows of small weight have small pulls, which the least penalty must not shut out.
        double least = LEAST_PENALTY * Math.min(1, penalty);
        for (; penalty > least; penalty /= step) {
            double tried = penalty;
            List<Integer> sizes = job.map(sample.size(), i -> paths.get(i)
                    .apply(tried)
                    .ranking(fitter.rows().scaled())
                    .size());
            double size = IntStream.range(0, sample.size())
                    .mapToDouble(i -> sizes.get(i) * sample.standsFor().get(i))
                    .sum();
            if (size >= wanted) {
                return penalty * Math.pow(step, (size - wanted) / (size - before));
            }
            before = size;
            step = size < wanted / 4 ? 4 : 2;
        }
        return least;
    }

    /** Of all the labels' features, the {@code total} that gain most. Of equal ones, the earlier label's are kept. */
    static List<LabelWeights> spend(List<LabelWeights> shortlists, long total, ScaledColumns scaled, Job job) {
        List<Ranking> rankings =
                job.map(shortlists.size(), i -> shortlists.get(i).ranking(scaled));
        double[] gains = rankings.stream()
                .flatMapToDouble(ranking -> Arrays.stream(ranking.scores()))
                .toArray();
        if (gains.length <= total) {
            return shortlists;
        }
        Arrays.sort(gains);
        double cut = gains[(int) (gains.length - total - 1)];
        long ties = total - Arrays.stream(gains).filter(gain -> gain > cut).count();
        int[] counts = new int[rankings.size()];
        for (int i = 0; i < counts.length; i++) {
            for (double gain : rankings.get(i).scores()) {
                if (gain > cut) {
                    counts[i]++;
                } else if (gain == cut && ties > 0) {
                    counts[i]++;
                    ties--;
                }
            }
        }
        return job.map(
                counts.length,
                i -> shortlists.get(i).keep(rankings.get(i).top(counts[i]).columns(), scaled));
    }
}
