package mlfs.learning.decision;

import java.util.List;
import java.util.Locale;
import mlfs.common.InputException;
import mlfs.common.Option;
import mlfs.common.Spelling;

/**
 * Which {@link Rule} a model is to have.
 *
 * @param top the fixed number of labels a row gets, or 0
 * @param metaLabeler whether a second model predicts that number
 */
public record Decision(int top, boolean metaLabeler) {
    public static Decision parse(String text) {
        String typed = text.strip().toLowerCase(Locale.ROOT);
        if (typed.startsWith("top:")) {
            return new Decision(Option.wholeNumber(typed.substring("top:".length()), 1), false);
        }
        List<String> named = List.of("threshold", "metalabeler");
        if (!named.contains(typed)) {
            throw new InputException("Choose from threshold, metalabeler, top:N." + Spelling.suggestion(text, named));
        }
        return new Decision(0, typed.equals("metalabeler"));
    }

    @Override
    public String toString() {
        if (top > 0) {
            return "top:" + top;
        }
        return metaLabeler ? "metalabeler" : "threshold";
    }
}
