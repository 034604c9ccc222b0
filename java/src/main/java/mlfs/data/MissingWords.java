package mlfs.data;

import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;

/** How programs write that a value is missing. */
public final class MissingWords {
    private static final List<String> AMONG_WORDS = List.of("?", "NA", "NaN", "nan", "#N/A", "<NA>");
    private static final List<String> AMONG_NUMBERS =
            List.of("?", "NA", "NaN", "NaT", "N/A", "#N/A", "<NA>", "null", "None", "\\N");
    private static final Set<String> ALSO_AMONG_LABELS = Set.of("nan", "n/a", "#n/a", "<na>", "null", "\\n");
    private static final int LONGEST = 4;

    private MissingWords() {}

    static List<String> usual(Kind kind) {
        return switch (kind) {
            case TEXT -> List.of();
            case CATEGORY -> AMONG_WORDS;
            default -> AMONG_NUMBERS;
        };
    }

    /**
     * The usual words and those that a user gave. In a category, where a usual one may be a value, giving any of them
     * or the empty word leaves out the others.
     */
    public static List<String> of(Kind kind, List<String> given) {
        if (given.isEmpty() || kind == Kind.TEXT) {
            return usual(kind);
        }
        boolean onlyThese = kind == Kind.CATEGORY && given.stream().anyMatch(MissingWords::isCertain);
        return Stream.concat(onlyThese ? Stream.empty() : usual(kind).stream(), given.stream())
                .filter(word -> !word.isEmpty())
                .distinct()
                .toList();
    }

    /** The spellings that are missing even among words. */
    public static boolean isCertain(String cell) {
        return cell.isEmpty() || AMONG_WORDS.contains(cell);
    }

    /** Also those that are missing among labels, but may be a category among words, as None may. */
    public static boolean isAny(String cell) {
        return cell.length() <= LONGEST
                && (isCertain(cell)
                        || cell.equals("None")
                        || ALSO_AMONG_LABELS.contains(cell.toLowerCase(Locale.ROOT)));
    }
}
