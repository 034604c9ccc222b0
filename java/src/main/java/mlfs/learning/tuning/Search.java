package mlfs.learning.tuning;

import java.util.List;
import mlfs.learning.weighting.Weighting;
import mlfs.selection.Problem;

/** A learner whose shared settings have been found, and which can now learn any label. Threads can share it. */
public interface Search {
    /** The best way to learn a label, as far as the given inner folds tell. There may be none. */
    Trial trial(Problem problem, List<InnerFold> folds);

    /** Whether it can make a model of a label without a positive row, from its name. */
    default boolean learnsFromName(Problem problem) {
        return false;
    }

    /** What is done to the rows before its models see them, or null. */
    default Weighting weighting() {
        return null;
    }
}
