package mlfs.selection.aggregation;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.SplittableRandom;
import mlfs.selection.Ranking;

/**
 * Labels take turns to add a feature to the global set, until it is as long as their own rankings. A feature's score
 * is the one it has for the label that took it.
 */
public final class RoundRobin {
    private final List<Ranking> local;
    private final int[] cursors;
    private final BitSet taken = new BitSet();
    private final Ranking global;
    private int count;

    public RoundRobin(List<Ranking> local) {
        this.local = local;
        this.cursors = new int[local.size()];
        this.global = new Ranking(
                new int[local.get(0).size()], new double[local.get(0).size()]);
    }

    /** A label whose feature is taken loses its turn. */
    public Ranking skippingTaken() {
        for (int label = 0; count < global.size(); label = (label + 1) % local.size()) {
            offerNext(label);
        }
        return global;
    }

    /** A label whose feature is taken picks its next free one. */
    public Ranking takingNextFree() {
        for (int label = 0; count < global.size(); label = (label + 1) % local.size()) {
            takeNextFree(label);
        }
        return global;
    }

    /** As {@link #takingNextFree}, with each turn's label drawn in proportion to {@code chances}. */
    public Ranking drawing(double[] chances, int seed) {
        double[] bounds = chances.clone();
        Arrays.parallelPrefix(bounds, Double::sum);
        SplittableRandom random = new SplittableRandom(seed);
        while (count < global.size()) {
            int found = Arrays.binarySearch(bounds, random.nextDouble(bounds[bounds.length - 1]));
            takeNextFree(found >= 0 ? found + 1 : -found - 1);
        }
        return global;
    }

    private void takeNextFree(int label) {
        int before = count;
        while (count == before) {
            offerNext(label);
        }
    }

    private void offerNext(int label) {
        Ranking own = local.get(label);
        int rank = cursors[label]++;
        if (!taken.get(own.features()[rank])) {
            taken.set(own.features()[rank]);
            global.features()[count] = own.features()[rank];
            global.scores()[count++] = own.scores()[rank];
        }
    }
}
