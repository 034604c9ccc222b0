package mlfs.learning.decision;

import java.util.Arrays;
import java.util.BitSet;
import java.util.stream.IntStream;
import mlfs.data.Hierarchy;

/** Follows one row's probabilities down a hierarchy. */
public final class HierarchyPaths {
    private final PathRule rule;

    private final int[] topDown;
    private final int[][] parents;

    /** For a label with several parents, all its ancestors, each once. */
    private final int[][] ancestors;

    public HierarchyPaths(Hierarchy hierarchy, PathRule rule) {
        this.rule = rule;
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
    public double[] whole(double[] own) {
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

    /** Those of the labels that have all their ancestors among them, rising. */
    int[] reached(int[] labels) {
        BitSet taken = new BitSet();
        IntStream.of(labels).forEach(taken::set);
        for (int label : topDown) {
            for (int parent : parents[label]) {
                if (!taken.get(parent)) {
                    taken.clear(label);
                }
            }
        }
        return taken.stream().toArray();
    }

    public PathRule rule() {
        return rule;
    }
}
