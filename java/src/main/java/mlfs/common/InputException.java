package mlfs.common;

import java.util.List;

/** Bad input or usage. The message names the place, the cause and the fix, and is shown to the user as it is. */
public final class InputException extends IllegalArgumentException {
    private static final long serialVersionUID = 1L;

    private transient List<Option<?>> options;

    public InputException(String message) {
        super(message);
    }

    public InputException(String message, Throwable cause) {
        super(message, cause);
    }

    /** Records the options that cause or mend the error, so that a front end can point to its own controls. */
    public InputException about(Option<?>... concerned) {
        options = List.of(concerned);
        return this;
    }

    /** The options that this error is about, else those of the error that it wraps. */
    public List<Option<?>> options() {
        if (options != null) {
            return options;
        }
        return getCause() instanceof InputException wrapped ? wrapped.options() : List.of();
    }
}
