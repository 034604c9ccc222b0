package mlfs.selection;

import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/**
 * How much the labels' own sets agree. Both figures are NaN when no label has a set of its own.
 *
 * @param d1 the mean over labels of the Jaccard index of the label's set and the global set
 * @param d2 k over the size of the union of the local sets
 */
public record Overlap(double d1, double d2) {
    public static final Overlap NONE = new Overlap(Double.NaN, Double.NaN);

    static Overlap of(List<Ranking> local, Ranking global) {
        BitSet shared = new BitSet();
        IntStream.of(global.features()).forEach(shared::set);
        BitSet union = new BitSet();
        double jaccard = 0;
        int labels = 0;
        int k = 0;
        for (Ranking own : local) {
            if (own.size() > 0) {
                long both = IntStream.of(own.features()).filter(shared::get).count();
                jaccard += (double) both / (own.size() + global.size() - both);
                IntStream.of(own.features()).forEach(union::set);
                k = Math.max(k, own.size());
                labels++;
            }
        }
        return new Overlap(jaccard / labels, (double) k / union.cardinality());
    }
}
