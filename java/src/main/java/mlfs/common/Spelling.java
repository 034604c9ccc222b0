package mlfs.common;

import java.util.Collection;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Puts names into messages: what a mistyped one was meant to be, and long lists of them. */
public final class Spelling {
    private static final int LONGEST_COMPARED = 200;
    private static final int MOST_LISTED = 10;

    private Spelling() {}

    /** " Did you mean 'x'?" for the nearest known name, or nothing when none is near. */
    public static String suggestion(String typed, Collection<String> known) {
        String wanted = comparable(typed);
        String nearest = null;
        int shortest = Math.max(2, wanted.length() / 3) + 1;
        for (String name : known) {
            int distance = distance(wanted, comparable(name));
            if (distance < shortest) {
                shortest = distance;
                nearest = name;
            }
        }
        return nearest == null ? "" : " Did you mean '" + nearest + "'?";
    }

    /** The names for a message: the first ten, and how many more there are. */
    public static String some(Collection<String> names) {
        String shown = names.stream().limit(MOST_LISTED).collect(Collectors.joining(", "));
        return names.size() > MOST_LISTED
                ? String.format(Locale.ROOT, "%s and %,d more", shown, names.size() - MOST_LISTED)
                : shown;
    }

    private static String comparable(String name) {
        return name.substring(0, Math.min(name.length(), LONGEST_COMPARED)).toLowerCase(Locale.ROOT);
    }

    private static int distance(String from, String to) {
        int[] costs = IntStream.rangeClosed(0, to.length()).toArray();
        for (int i = 1; i <= from.length(); i++) {
            int diagonal = costs[0]++;
            for (int j = 1; j <= to.length(); j++) {
                int replace = diagonal + (from.charAt(i - 1) == to.charAt(j - 1) ? 0 : 1);
                diagonal = costs[j];
                costs[j] = Math.min(replace, Math.min(costs[j], costs[j - 1]) + 1);
            }
        }
        return costs[to.length()];
    }
}
