package mlfs.selection;

import mlfs.common.Option;
import mlfs.common.Options;

/** Whether each label keeps its own features or all labels share one set. */
public enum Scope {
    LOCAL,
    GLOBAL;

    /** The scope asked for, or the global one where the method or the scorer has no other. */
    public static Scope of(Options options) {
        Method method = options.get(SelectOptions.METHOD);
        return method != null && method.isAdaptation()
                        || options.get(SelectOptions.SCORER).isGlobal()
                ? GLOBAL
                : options.get(SelectOptions.SCOPE);
    }

    @Override
    public String toString() {
        return Option.spelling(this);
    }
}
