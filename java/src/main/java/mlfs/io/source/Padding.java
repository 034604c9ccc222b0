package mlfs.io.source;

/** The spaces around a cell. */
public final class Padding {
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

    public static boolean isPadding(char c) {
        return c <= ' ' || c >= '\u00A0' && (Character.isSpaceChar(c) || c == '\uFEFF' || c == '\u200B');
    }
}
