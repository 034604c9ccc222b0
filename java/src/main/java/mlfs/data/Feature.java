package mlfs.data;

import java.util.List;
import mlfs.data.text.Tokenizer;

/**
 * One column of a dataset.
 *
 * @param values a nominal feature's values, which its cells index; empty for a numeric feature
 * @param input the column of the user's table that it comes from
 */
public record Feature(String name, List<String> values, InputColumn input) {
    private static final List<String> ZERO_ONE = List.of("0", "1");

    public Feature {
        values = List.copyOf(values);
    }

    /** A term of a text, or without a text column a feature that is an input column itself. */
    public Feature(String name, List<String> values, String textColumn, Tokenizer tokenizer) {
        this(
                name,
                values,
                textColumn == null
                        ? InputColumn.of(
                                name, values.isEmpty() || values.equals(ZERO_ONE) ? Kind.NUMBER : Kind.CATEGORY)
                        : InputColumn.text(textColumn, tokenizer));
    }

    public static Feature numeric(String name) {
        return nominal(name, List.of());
    }

    public static Feature nominal(String name, List<String> values) {
        return new Feature(name, values, null, null);
    }

    public static Feature zeroOne(String name) {
        return nominal(name, ZERO_ONE);
    }

    /** A term that is found by the rules that training uses. */
    public static Feature word(String textColumn, String word) {
        return presence(InputColumn.text(textColumn, Tokenizer.CURRENT), word);
    }

    /** Whether a text has a term, or a list an item. */
    public static Feature presence(InputColumn input, String term) {
        return new Feature(input.name() + ":" + term, ZERO_ONE, input);
    }

    /** The number at one place of a vector. */
    public static Feature place(InputColumn vector, int place) {
        return new Feature(vector.name() + "[" + place + "]", List.of(), vector);
    }

    /** The kind of its input column. */
    public Kind kind() {
        return input.kind();
    }

    /** For a term, the text column that it came from; otherwise null. */
    public String textColumn() {
        return isWord() ? input.name() : null;
    }

    public Tokenizer tokenizer() {
        return input.tokenizer();
    }

    public boolean isNumeric() {
        return values.isEmpty();
    }

    public boolean isZeroOne() {
        return values.equals(ZERO_ONE);
    }

    public boolean isWord() {
        return kind() == Kind.TEXT;
    }

    /** A term's or an item's name without its column's: {@code thanks} for {@code text:thanks}. */
    public String term() {
        return name.substring(input.name().length() + 1);
    }

    /** A vector's feature's place in it, or -1 if its name has none. */
    public int place() {
        String rest =
                name.startsWith(input.name()) ? name.substring(input.name().length()) : "";
        return rest.matches("\\[\\d{1,9}]") ? Integer.parseInt(rest, 1, rest.length() - 1, 10) : -1;
    }

    /** This feature with cells that are any numbers, as after weighting. */
    public Feature asNumeric() {
        return new Feature(name, List.of(), input);
    }
}
