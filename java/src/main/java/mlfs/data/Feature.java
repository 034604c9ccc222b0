package mlfs.data;

import java.util.List;
import mlfs.data.text.Tokenizer;

/**
 * What one input column is.
 *
 * @param values a nominal feature's values, which its cells index; empty for a numeric feature
 * @param textColumn for the presence of a word or another term, the text column that it came from; otherwise null
 * @param tokenizer the rules that find that term in a text; otherwise null
 */
public record Feature(String name, List<String> values, String textColumn, Tokenizer tokenizer) {
    private static final List<String> ZERO_ONE = List.of("0", "1");

    public Feature {
        values = List.copyOf(values);
        tokenizer = textColumn == null ? null : tokenizer;
    }

    /** A feature whose term, if it has one, is found by the rules that training uses. */
    public Feature(String name, List<String> values, String textColumn) {
        this(name, values, textColumn, Tokenizer.CURRENT);
    }

    public static Feature numeric(String name) {
        return new Feature(name, List.of(), null);
    }

    public static Feature nominal(String name, List<String> values) {
        return new Feature(name, values, null);
    }

    public static Feature zeroOne(String name) {
        return nominal(name, ZERO_ONE);
    }

    public static Feature word(String textColumn, String word) {
        return new Feature(textColumn + ":" + word, ZERO_ONE, textColumn);
    }

    public boolean isNumeric() {
        return values.isEmpty();
    }

    public boolean isZeroOne() {
        return values.equals(ZERO_ONE);
    }

    public boolean isWord() {
        return textColumn != null;
    }

    /** A word feature's name without its column's: {@code thanks} for {@code text:thanks}. */
    public String term() {
        return name.substring(textColumn.length() + 1);
    }

    /** This feature with cells that are any numbers, as after weighting. */
    public Feature asNumeric() {
        return new Feature(name, List.of(), textColumn, tokenizer);
    }
}
