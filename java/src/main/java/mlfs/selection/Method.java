package mlfs.selection;

import mlfs.common.Option;

/** How the labels are learnt. */
public enum Method {
    /** Binary relevance. */
    BR,
    /** A local classifier per node. */
    LCN,
    CHAIN,
    MLKNN,
    ML_C45,
    ADABOOST_MH;

    /** Whether it is one model for all labels, and not a binary model for each. */
    public boolean isAdaptation() {
        return this == MLKNN || this == ML_C45 || this == ADABOOST_MH;
    }

    @Override
    public String toString() {
        return Option.spelling(this);
    }
}
