package mlfs.io.csv;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import mlfs.common.InputException;

/** The rows of a file that are no part of its table, counted from 1. None if {@code last} is 0. */
public record SkippedRows(int first, int last) {
    static final SkippedRows NONE = new SkippedRows(1, 0);

    private static final Pattern RANGE = Pattern.compile("(?:([1-9]\\d{0,8})-)?(\\d{1,9})");

    public static SkippedRows parse(String text) {
        Matcher range = RANGE.matcher(text.strip());
        if (!range.matches()
                || range.group(1) != null && Integer.parseInt(range.group(1)) > Integer.parseInt(range.group(2))) {
            throw new InputException("Give the number of rows above the header, or a range of rows such as 2-3.");
        }
        return new SkippedRows(
                range.group(1) == null ? 1 : Integer.parseInt(range.group(1)), Integer.parseInt(range.group(2)));
    }

    boolean has(long row) {
        return row >= first && row <= last;
    }

    @Override
    public String toString() {
        return first == 1 ? Integer.toString(last) : first + "-" + last;
    }
}
