package mlfs.io.table;

import java.util.Locale;
import java.util.Set;

/** How programs write that a value is missing. */
public final class MissingWords {
    private static final Set<String> ALSO_VALUES = Set.of("n/a", "#n/a", "<na>", "null", "\\n");
    private static final int LONGEST = 4;

    private MissingWords() {}

    /** The spellings that are missing in any column. */
    public static boolean isCertain(String cell) {
        return cell.length() <= 3
                && (cell.isEmpty() || cell.equals("?") || cell.equals("NA") || cell.equalsIgnoreCase("NaN"));
    }

    /** Also those that are missing among numbers and labels, but may be a category among words, as None may. */
    public static boolean isAny(String cell) {
        return cell.length() <= LONGEST
                && (isCertain(cell) || cell.equals("None") || ALSO_VALUES.contains(cell.toLowerCase(Locale.ROOT)));
    }
}
