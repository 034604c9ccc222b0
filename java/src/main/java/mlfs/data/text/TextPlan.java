package mlfs.data.text;

import java.util.function.Function;
import mlfs.common.Options;

/**
 * Which terms of raw text a model may use.
 *
 * @param asked by text column, the recipe that the user gave
 * @param kindsOpen whether training may choose other kinds of term than words
 * @param askedCount the fewest training rows that must hold a term; null if the user named none
 */
public record TextPlan(Function<String, TextRecipe> asked, boolean kindsOpen, Integer askedCount) {
    /** A term of one row may be a name or a password. With fewer rows than this, such terms carry the model. */
    private static final int ROWS_TO_DROP_SINGLE_TERMS = 500;

    public static TextPlan of(Options options) {
        return new TextPlan(
                column -> TextRecipe.of(options, column),
                TextRecipe.leavesKindsOpen(options),
                options.has(TextOptions.MIN_WORD_COUNT) ? options.get(TextOptions.MIN_WORD_COUNT) : null);
    }

    /** The fewest of so many training rows that must hold a term. */
    public int leastCount(int rows) {
        if (askedCount != null) {
            return askedCount;
        }
        return rows >= ROWS_TO_DROP_SINGLE_TERMS ? 2 : 1;
    }

    /** A column's recipe for so many training rows. */
    public TextRecipe recipe(String column, int rows) {
        return asked.apply(column).atLeast(leastCount(rows));
    }
}
