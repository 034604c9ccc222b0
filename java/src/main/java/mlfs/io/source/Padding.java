package mlfs.io.source;

import java.util.regex.Pattern;

/** The spaces around a cell, and other characters that are no part of it. */
public final class Padding {
    private static final Pattern HALF_A_PAIR = Pattern.compile("\\p{Cs}");

    private Padding() {}

    /** Unlike {@link String#strip}, this also takes off the no-break spaces that come with pasted tables. */
    public static String stripped(String cell) {
        int start = 0;
        int end = cell.length();
        while (start < end && isPadding(cell.charAt(start))) {
            start++;
        }
        while (start < end && isPadding(cell.charAt(end - 1))) {
            end--;
        }
        return cell.substring(start, end);
    }

    /** Half of a surrogate pair, which JSON can spell but no encoding can hold, becomes U+FFFD. */
    public static String wellFormed(String cell) {
        for (int at = 0; at < cell.length(); at++) {
            if (Character.isSurrogate(cell.charAt(at))) {
                return HALF_A_PAIR.matcher(cell).replaceAll("\uFFFD");
            }
        }
        return cell;
    }

    public static boolean isPadding(char c) {
        return c <= ' ' || c >= '\u00A0' && (Character.isSpaceChar(c) || c == '\uFEFF' || c == '\u200B');
    }
}
