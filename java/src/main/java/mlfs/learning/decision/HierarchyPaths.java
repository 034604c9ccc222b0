package mlfs.learning.decision;

import java.util.Arrays;
import java.util.BitSet;
import java.util.stream.IntStream;
import mlfs.data.Hierarchy;

/** Follows one row's probabilities down a hierarchy. */
public final class HierarchyPaths {
    /** How far from 0.5 a confidence may be held on the side of its decision. */
    private static final double BAND = 0.01;

    private final int[] topDown;
    private final int[][] parents;

    /** For a label with several parents, all its ancestors, each once. */
    private final int[][] ancestors;

    public HierarchyPaths(Hierarchy hierarchy) {
        topDown = hierarchy.topDown();
        parents =
                IntStream.range(0, topDown.length).mapToObj(hierarchy::parents).toArray(int[][]::new);
        ancestors = new int[topDown.length][];
        Arrays.setAll(ancestors, label -> parents[label].length > 1 ? ancestorsOf(label) : null);
    }

    private int[] ancestorsOf(int label) {
        BitSet found = new BitSet();
        int[] level = parents[label];
        while (level.length > 0) {
            IntStream.of(level).forEach(found::set);
            level = IntStream.of(level)
                    .flatMap(above -> IntStream.of(parents[above]))
                    .filter(above -> !found.get(above))
                    .distinct()
                    .toArray();
        }
        return found.stream().toArray();
    }

    /** Lowers each value, in place, to the least on the way to it. */
    public void cap(double[] values) {
        for (int label : topDown) {
            for (int parent : parents[label]) {
                values[label] = Math.min(values[label], values[parent]);
            }
        }
    }

    /** The probability of each label with all its ancestors, from the nodes' own. */
    public double[] whole(double[] own, PathRule rule) {
        double[] whole = own.clone();
        for (int place = 0; rule == PathRule.PRODUCT && place < topDown.length; place++) {
            int label = topDown[place];
            if (ancestors[label] != null) {
                for (int ancestor : ancestors[label]) {
                    whole[label] *= own[ancestor];
                }
            } else if (parents[label].length == 1) {
                whole[label] *= whole[parents[label][0]];
            }
        }
        cap(whole);
        return whole;
    }

    /**
     * The whole path's probability as a confidence. Nodes decide one by one, so it may lie on the wrong side of 0.5,
     * and then moves into a narrow band on the right side, in which the order is kept.
     */
    public static double confidence(double whole, boolean predicted) {
        return predicted
                ? Math.max(whole, 0.5 + BAND * whole)
                : Math.min(whole, Math.min(Math.nextDown(0.5), 0.5 - BAND * (1 - whole)));
    }
}
