package mlfs.learning;

import mlfs.selection.Count;

/** How large a model that tunes itself may be. */
public sealed interface Size {
    /** The tuner finds the size. */
    record Free() implements Size {}

    /** Each label keeps exactly the scorer's best k features. */
    record Fixed(Count k) implements Size {}

    /** Each label keeps some of the scorer's best k features. A null k leaves that limit to the tuner. */
    record AtMost(Count k) implements Size {}

    /** A label keeps at most this many features, by its weights: {@code each} of them, or else on average. */
    record Budget(int perLabel, boolean each) implements Size {}
}
