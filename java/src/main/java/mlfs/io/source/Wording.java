package mlfs.io.source;

import java.util.List;
import java.util.stream.Collectors;
import mlfs.common.Option;

/** Puts users' names and cells into messages, cut to a readable length. */
public final class Wording {
    public static final int MOST_NAMES = 12;
    public static final int MOST_CHARACTERS = 80;

    private Wording() {}

    public static String quoted(String text) {
        return "'" + shortened(text) + "'";
    }

    /** The start of a text, on one line. */
    public static String shortened(String text) {
        String shown = text.length() > MOST_CHARACTERS ? text.substring(0, MOST_CHARACTERS) + "..." : text;
        return Padding.wellFormed(shown).replaceAll("\\p{Cc}", " ");
    }

    public static String names(List<String> names) {
        String shown = names.stream().limit(MOST_NAMES).map(Wording::quoted).collect(Collectors.joining(", "));
        return names.size() > MOST_NAMES ? shown + " and " + (names.size() - MOST_NAMES) + " more" : shown;
    }

    public static String count(long count, String noun) {
        return count + " " + noun + (count == 1 ? "" : "s");
    }

    /** The option once for each column, ready to paste into a shell. */
    public static String flags(Option<?> option, List<String> columns) {
        String shown = columns.stream()
                .limit(MOST_NAMES)
                .map(name -> option + " " + (name.matches("[\\w./:@+,=-]+") ? name : shellQuoted(name)))
                .collect(Collectors.joining(" "));
        return columns.size() > MOST_NAMES ? shown + " and so on" : shown;
    }

    private static String shellQuoted(String name) {
        // Double quotes also work in Windows' shell, but leave these characters special in the others.
        return name.matches("[^\"$`\\\\!]*") ? '"' + name + '"' : "'" + name.replace("'", "'\\''") + "'";
    }
}
