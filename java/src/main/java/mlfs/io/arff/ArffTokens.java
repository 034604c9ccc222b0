package mlfs.io.arff;

import mlfs.io.source.Lines;
import mlfs.io.source.Wording;

/** Splits the current line as Weka's ARFF reader does, without making a string of each token. */
final class ArffTokens {
    enum Kind {
        WORD,
        QUOTED,
        OPEN,
        CLOSE,
        END
    }

    private static final boolean[] ENDS_WORD = new boolean['}' + 1];
    private static final String ESCAPES = "abfnrtv";
    private static final String ESCAPED = "\007\b\f\n\r\t\013";

    static {
        for (char c = 0; c < ENDS_WORD.length; c++) {
            ENDS_WORD[c] = c <= ' ' || ",%'\"{}".indexOf(c) >= 0;
        }
    }

    /** The text of a word or a quoted token is {@code lines.chars[from]} to {@code lines.chars[to - 1]}. */
    int from;

    int to;
    Kind kind = Kind.END;

    final Lines lines;

    /** Where the next token is looked for. */
    int at;

    ArffTokens(Lines lines) {
        this.lines = lines;
    }

    /** Moves to the next token, on a later line if need be. False at the end of the file. */
    boolean nextOnAnyLine() {
        while (next() == Kind.END) {
            if (!lines.advance()) {
                at = lines.end;
                return false;
            }
            at = lines.start;
        }
        return true;
    }

    Kind next() {
        char[] chars = lines.chars;
        int end = lines.end;
        int i = at;
        while (i < end && (chars[i] <= ' ' || chars[i] == ',')) {
            i++;
        }
        from = i;
        while (i < end && (chars[i] >= ENDS_WORD.length || !ENDS_WORD[chars[i]])) {
            i++;
        }
        to = i;
        at = i;
        kind = i > from ? Kind.WORD : punctuation(chars, end);
        return kind;
    }

    private Kind punctuation(char[] chars, int end) {
        if (at >= end || chars[at] == '%') {
            at = end;
            return Kind.END;
        }
        char c = chars[at++];
        to = at;
        if (c == '{' || c == '}') {
            return c == '{' ? Kind.OPEN : Kind.CLOSE;
        }
        // Unescaping only shortens the text, so it is done in place.
        from = at;
        while (at < end && chars[at] != c) {
            char next = chars[at++];
            chars[to++] = next == '\\' && at < end ? unescape(chars, end) : next;
        }
        at = Math.min(at + 1, end);
        return Kind.QUOTED;
    }

    private char unescape(char[] chars, int end) {
        char first = chars[at++];
        if (first < '0' || first > '7') {
            int known = ESCAPES.indexOf(first);
            return known < 0 ? first : ESCAPED.charAt(known);
        }
        int code = first - '0';
        for (int more = first <= '3' ? 2 : 1; more > 0 && at < end && chars[at] >= '0' && chars[at] <= '7'; more--) {
            code = 8 * code + chars[at++] - '0';
        }
        return (char) code;
    }

    /** Lets a word run on through a percent sign or an apostrophe, as names do in Clus files. */
    void extendName() {
        char[] chars = lines.chars;
        if (kind == Kind.WORD && at < lines.end && (chars[at] == '%' || chars[at] == '\'')) {
            int end = at;
            while (end < lines.end && chars[end] > ' ' && chars[end] != '{') {
                end++;
            }
            // Weka reads name'numeric' as a name and a type.
            if (end < lines.end) {
                at = end;
                to = end;
            }
        }
    }

    /** The rest of the line as it stands, up to a comment that follows a space. */
    String rest() {
        String rest = new String(lines.chars, at, lines.end - at);
        at = lines.end;
        int comment = rest.replace('\t', ' ').indexOf(" %");
        return comment < 0 ? rest : rest.substring(0, comment);
    }

    boolean isText() {
        return kind == Kind.WORD || kind == Kind.QUOTED;
    }

    boolean isMissing() {
        return to - from == 1 && lines.chars[from] == '?' && kind == Kind.WORD;
    }

    boolean is(String keyword) {
        return isText() && text().equalsIgnoreCase(keyword);
    }

    String text() {
        return new String(lines.chars, from, to - from);
    }

    /** The token, for a message. */
    String shown() {
        return kind == Kind.END ? "the end of the line" : Wording.quoted(text());
    }
}
