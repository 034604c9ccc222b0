package mlfs.data.text;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/**
 * What a character is to a tokenizer. The classes come from a table of Unicode 13, not from the JVM, so that every
 * version of Java and the Python tagger cut a text alike. Unicode promises never to change the lower case or the normal
 * form of a character that it has assigned, so those need no table.
 */
enum CharacterClass {
    /** A letter, digit or underscore. */
    WORD,
    /** A letter of a script that puts no spaces between words. */
    UNSPACED,
    /** An accent or vowel sign, which continues the letter before it. */
    MARK,
    /** Punctuation, a sign or an emoji, with the room that Unicode keeps for later emoji. */
    SYMBOL,
    OTHER;

    private static final CharacterClass[] ALL = values();
    private static final byte[] TABLE = read();

    static CharacterClass of(int codePoint) {
        return ALL[TABLE[codePoint]];
    }

    /** Each entry is the first code point of a range, in hexadecimal, and the initial of its class. */
    private static byte[] read() {
        try (InputStream in = CharacterClass.class.getResourceAsStream("characters.txt")) {
            String[] entries = new String(in.readAllBytes(), StandardCharsets.US_ASCII).split("\\s+");
            byte[] table = new byte[Character.MAX_CODE_POINT + 1];
            int end = table.length;
            for (int index = entries.length - 1; index >= 0; index--) {
                int initial = entries[index].length() - 1;
                int start = Integer.parseInt(entries[index], 0, initial, 16);
                Arrays.fill(table, start, end, (byte) "wumso".indexOf(entries[index].charAt(initial)));
                end = start;
            }
            return table;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
