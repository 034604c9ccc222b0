package mlfs.selection;

import java.util.BitSet;
import java.util.stream.IntStream;
import mlfs.data.Dataset;

/** The features that may be kept: not the words that no training row has, nor in a chain the labels yet to come. */
final class Candidates {
    private final BitSet seen;
    private final int features;
    /** Each label's place in the chain, or null. */
    private final int[] places;

    private Candidates(BitSet seen, int features, int[] places) {
        this.seen = seen;
        this.features = features;
        this.places = places;
    }

    static Candidates of(Dataset data) {
        BitSet seen = new BitSet(data.featureCount());
        for (int feature = 0; feature < data.featureCount(); feature++) {
            if (data.features().get(feature).size() > 0
                    || !data.feature(feature).isWord()) {
                seen.set(feature);
            }
        }
        return new Candidates(seen, data.featureCount(), null);
    }

    /** Every feature, for scores that are only reported. */
    static Candidates all(Dataset data) {
        BitSet seen = new BitSet();
        seen.set(0, data.featureCount());
        return new Candidates(seen, data.featureCount(), null);
    }

    /** These features, followed by the labels, which are predicted in the given order. */
    Candidates chained(int[] order) {
        int[] place = new int[order.length];
        IntStream.range(0, order.length).forEach(i -> place[order[i]] = i);
        return new Candidates(seen, features, place);
    }

    boolean isSeen(int feature) {
        return seen.get(feature);
    }

    boolean allows(int label, int feature) {
        return feature < features ? seen.get(feature) : places[feature - features] < places[label];
    }

    /** How many features there are to choose from, not counting a chain's labels. */
    int count() {
        return seen.cardinality();
    }

    int[] toArray() {
        return seen.stream().toArray();
    }
}
