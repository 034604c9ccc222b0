package mlfs.io.source;

import java.util.Arrays;
import mlfs.common.InputException;

/** The lines of a file, each shown in place in one buffer, so that reading makes no object for a line. */
public final class Lines {
    /** The current line is {@code chars[start]} to {@code chars[end - 1]}. */
    public char[] chars = new char[1 << 16];

    public int start;
    public int end;

    private final TextFile file;
    private int next;
    private int filled;
    private boolean afterReturn;
    private boolean returnEnds = true;
    private long number;

    public Lines(TextFile file) {
        this.file = file;
    }

    /** Lines of free text, which may hold a carriage return. That ends a line only in a file without line feeds. */
    public static Lines ofText(TextFile file) {
        Lines lines = new Lines(file);
        String start = file.peek(lines.chars.length);
        lines.returnEnds = start.indexOf('\n') < 0 && start.indexOf('\r') >= 0;
        return lines;
    }

    public long number() {
        return number;
    }

    public String text() {
        return new String(chars, start, end - start);
    }

    /** What follows the current line, to at least this length unless the file ends. It is still there to be read. */
    public String peek(int length) {
        return new String(chars, next, filled - next) + file.peek(length);
    }

    /** Moves to the next line, which may end in LF, CR or both. False at the end of the file. */
    public boolean advance() {
        start = next;
        if (afterReturn && (start < filled || refill()) && chars[start] == '\n') {
            start++;
        }
        number++;
        int length = 0;
        do {
            char[] buffer = chars;
            for (int at = start + length; at < filled; at++) {
                char c = buffer[at];
                if (c <= '\r' && (c == '\n' || c == '\r' && returnEnds)) {
                    afterReturn = c == '\r';
                    end = at;
                    next = at + 1;
                    return true;
                }
            }
            length = filled - start;
        } while (refill());
        afterReturn = false;
        end = filled;
        next = filled;
        if (length == 0) {
            number--;
        }
        return length > 0;
    }

    private boolean refill() {
        int kept = filled - start;
        InputLimit.LINE_LENGTH.check(kept, this);
        if (kept == chars.length) {
            chars = Arrays.copyOf(chars, Math.min(2 * kept, InputLimit.LINE_LENGTH.most + 1));
        } else if (start > 0) {
            System.arraycopy(chars, start, chars, 0, kept);
        }
        start = 0;
        int count = file.read(chars, kept, chars.length - kept);
        filled = kept + Math.max(count, 0);
        return count > 0;
    }

    public InputException error(String fault) {
        return new InputException(this + ": " + fault);
    }

    /** The place, for messages. */
    @Override
    public String toString() {
        return file.path() + ", line " + Math.max(number, 1);
    }
}
