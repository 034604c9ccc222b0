package mlfs.data;

import java.util.List;
import mlfs.data.text.Tokenizer;

/**
 * A column of the user's table, with all that is needed to read its cells in new rows. Its features share it.
 *
 * @param missing the words that stand for a missing cell, beside the empty one
 * @param tokenizer for a text, the rules that find its terms; otherwise null
 * @param width for a vector, its length; for a column of a matrix that names none, the matrix's width; otherwise 0
 * @param dayFirst for dates such as 01/02/2024, whether the day comes first; null if the year does
 */
public record InputColumn(
        String name, Kind kind, List<String> missing, Tokenizer tokenizer, int width, Boolean dayFirst) {

    public InputColumn {
        missing = List.copyOf(missing);
    }

    public static InputColumn of(String name, Kind kind) {
        return new InputColumn(name, kind, MissingWords.usual(kind), null, 0, null);
    }

    public static InputColumn text(String name, Tokenizer tokenizer) {
        return new InputColumn(name, Kind.TEXT, List.of(), tokenizer, 0, null);
    }

    public InputColumn named(String other) {
        return new InputColumn(other, kind, missing, tokenizer, width, dayFirst);
    }

    public InputColumn withMissing(List<String> words) {
        return new InputColumn(name, kind, words, tokenizer, width, dayFirst);
    }

    public InputColumn withWidth(int places) {
        return new InputColumn(name, kind, missing, tokenizer, places, dayFirst);
    }

    public InputColumn withDayFirst(Boolean first) {
        return new InputColumn(name, kind, missing, tokenizer, width, first);
    }

    /** Letter case counts only in a category, where Na may be a value beside NA. */
    public boolean isMissing(String cell) {
        for (String word : missing) {
            if (kind == Kind.CATEGORY ? word.equals(cell) : word.equalsIgnoreCase(cell)) {
                return true;
            }
        }
        return cell.isEmpty();
    }
}
