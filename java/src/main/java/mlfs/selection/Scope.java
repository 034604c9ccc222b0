package mlfs.selection;

import mlfs.common.Option;

/** Whether each label keeps its own features or all labels share one set. */
public enum Scope {
    LOCAL,
    GLOBAL;

    @Override
    public String toString() {
        return Option.spelling(this);
    }
}
