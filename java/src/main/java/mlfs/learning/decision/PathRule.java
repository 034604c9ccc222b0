package mlfs.learning.decision;

import mlfs.common.Option;

/** How the probabilities of a hierarchy's nodes combine along a path. */
public enum PathRule {
    /** Each node's holds given its parents, so they multiply. */
    PRODUCT,
    /** Each node's holds among all rows, so the parents' only cap it. */
    MINIMUM;

    @Override
    public String toString() {
        return Option.spelling(this);
    }
}
