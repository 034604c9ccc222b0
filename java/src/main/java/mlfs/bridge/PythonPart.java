package mlfs.bridge;

import java.util.Arrays;
import mlfs.common.Option;

/** The kinds of a user's Python objects. As an option's value, one is {@code NAME <python KIND FINGERPRINT>}. */
enum PythonPart {
    LEARNER,
    WEIGHTED_LEARNER,
    LOCAL,
    GLOBAL;

    /** Null for any other text. */
    static PythonPart kindOf(String text) {
        return Arrays.stream(values())
                .filter(kind -> text.matches("(?s).* <python " + Option.spelling(kind) + " \\p{XDigit}+>"))
                .findFirst()
                .orElse(null);
    }

    static String nameOf(String text) {
        return text.substring(0, text.lastIndexOf(" <python "));
    }
}
