package mlfs.selection.greedy;

import java.util.Arrays;
import java.util.function.IntPredicate;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import mlfs.selection.Ranking;
import mlfs.selection.RankingTask;

/** Picks the feature that a criterion values most, again and again. Of tied features the earlier column wins. */
final class ForwardSearch {
    /** A feature with one value tells nothing, but would beat those whose criterion has fallen below zero. */
    private static final double LEAST_ENTROPY = 1e-12;

    interface Criterion {
        /** Each slot's value, now that the slot {@code picked} has become the last of {@code picks} picks. */
        IntToDoubleFunction after(int picked, int picks);
    }

    private ForwardSearch() {}

    /** {@code first} is each slot's value before any pick. */
    static Ranking rank(
            RankingTask task, IntPredicate candidates, Information information, double[] first, Criterion criterion) {
        DiscreteRows data = information.data();
        int[] open = IntStream.range(0, data.slotCount())
                .filter(slot -> information.entropies()[slot] > LEAST_ENTROPY && candidates.test(data.feature(slot)))
                .toArray();
        int[] picks = new int[Math.min(task.depth(), open.length)];
        double[] scores = new double[picks.length];
        for (int rank = 0; rank < picks.length; rank++) {
            task.job().checkCancelled();
            IntToDoubleFunction values = rank == 0 ? slot -> first[slot] : criterion.after(picks[rank - 1], rank);
            int left = open.length - rank;
            int best = best(open, left, values);
            picks[rank] = open[best];
            scores[rank] = values.applyAsDouble(open[best]);
            System.arraycopy(open, best + 1, open, best, left - best - 1);
        }
        return new Ranking(Arrays.stream(picks).map(data::feature).toArray(), scores);
    }

    private static int best(int[] open, int count, IntToDoubleFunction values) {
        int best = 0;
        double highest = Double.NEGATIVE_INFINITY;
        for (int place = 0; place < count; place++) {
            double key = Ranking.key(values.applyAsDouble(open[place]));
            if (key > highest) {
                highest = key;
                best = place;
            }
        }
        return best;
    }
}
