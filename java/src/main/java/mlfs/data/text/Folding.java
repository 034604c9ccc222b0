package mlfs.data.text;

import java.text.Normalizer;
import java.util.Locale;
import java.util.regex.Pattern;

/** Gives all spellings of a word that a {@link Tokenizer} takes for one the same characters. */
final class Folding {
    private static final char FIRST_COMBINING = 0x300;
    private static final char DOT_ABOVE = 0x307;
    private static final char DOTLESS_I = 'ı';

    /** As in Unicode's stream-safe form. No language has more, and sorting them takes the square of their number. */
    private static final int MOST_MARKS_IN_A_ROW = 30;

    /** Greek writes a sigma that ends a word in another way, which a capital does not show. */
    private static final Pattern LAST_SIGMA =
            Pattern.compile("(?<=[\u0390-\u03ce\u1f00-\u1ff7])σ(?![\u0390-\u03ce\u1f00-\u1ff7])");

    /** The first and last of each range that changes how a word is drawn or wrapped, and not which word it is. */
    private static final int[] INVISIBLE = {
        0xAD, 0xAD, 0x34F, 0x34F, 0x61C, 0x61C, 0x180B, 0x180E, 0x200C, 0x200F, 0x202A, 0x202E, 0x2060, 0x2060, 0x2066,
        0x2069, 0xFEFF, 0xFEFF, 0xE0100, 0xE01EF
    };

    /** The ranges with a letter whose capital is several characters, such as ß and ﬁ. */
    private static final int[] EXPANDING = {
        0xDF, 0xDF, 0x149, 0x149, 0x1F0, 0x1F0, 0x390, 0x390, 0x3B0, 0x3B0, 0x587, 0x587, 0x1E96, 0x1E9A, 0x1F50,
        0x1FFC, 0xFB00, 0xFB17
    };

    /** By tokenizer, what each of the commonest characters becomes, or 0 unless that is one character by itself. */
    private static final char[][] LATIN = {
        new char[FIRST_COMBINING], latin(Tokenizer.ANY_SCRIPT), latin(Tokenizer.CASELESS)
    };

    private Folding() {}

    private static char[] latin(Tokenizer rules) {
        char[] table = new char[FIRST_COMBINING];
        for (int character = 0; character < table.length; character++) {
            StringBuilder folded = new StringBuilder();
            append(character, rules, folded);
            if (folded.length() == 1 && folded.charAt(0) < FIRST_COMBINING) {
                table[character] = folded.charAt(0);
            }
        }
        return table;
    }

    /** The text without case and in composed form, with a space for each character that can be in no term. */
    static String fold(String text, Tokenizer rules) {
        char[] latin = LATIN[rules.ordinal()];
        char[] chars = text.toCharArray();
        StringBuilder folded = new StringBuilder();
        int copied = 0;
        for (int at = 0; at < chars.length; ) {
            if (chars[at] < FIRST_COMBINING && latin[chars[at]] != 0) {
                chars[at] = latin[chars[at]];
                at++;
                continue;
            }
            int character = Character.codePointAt(chars, at);
            append(character, rules, folded.append(chars, copied, at - copied));
            at += Character.charCount(character);
            copied = at;
        }
        if (copied == 0) {
            return new String(chars);
        }
        String whole = folded.append(chars, copied, chars.length - copied).toString();
        if (rules == Tokenizer.SPACED) {
            return composed(whole.toLowerCase(Locale.ROOT));
        }
        String composed = composed(whole);
        return composed.indexOf('σ') < 0
                ? composed
                : LAST_SIGMA.matcher(composed).replaceAll("ς");
    }

    private static void append(int character, Tokenizer rules, StringBuilder folded) {
        if (rules == Tokenizer.CASELESS && within(INVISIBLE, character)) {
            return;
        }
        boolean widthForm = character >= 0xFF00 && character <= 0xFFEF;
        boolean variationSelector = character >= 0xFE00 && character <= 0xFE0F;
        boolean dotOfI = character == DOT_ABOVE && !folded.isEmpty() && folded.charAt(folded.length() - 1) == 'i';
        if (CharacterClass.of(character) == CharacterClass.OTHER) {
            folded.append(' ');
        } else if (rules == Tokenizer.SPACED) {
            folded.appendCodePoint(character);
        } else if (widthForm) {
            folded.append(Normalizer.normalize(Character.toString(character), Normalizer.Form.NFKC)
                    .toLowerCase(Locale.ROOT));
        } else if (!variationSelector && !dotOfI) {
            int lower = character == DOTLESS_I ? 'i' : Character.toLowerCase(character);
            if (rules == Tokenizer.CASELESS) {
                appendCaseless(lower, folded);
            } else {
                folded.appendCodePoint(lower);
            }
        }
    }

    /** Java has no case folding. The lower case of the upper case joins the same letters. */
    private static void appendCaseless(int lower, StringBuilder folded) {
        if (within(EXPANDING, lower)) {
            String upper = Character.toString(lower).toUpperCase(Locale.ROOT);
            upper.chars().map(Character::toLowerCase).forEach(folded::appendCodePoint);
        } else {
            folded.appendCodePoint(Character.toLowerCase(Character.toUpperCase(lower)));
        }
    }

    private static boolean within(int[] ranges, int character) {
        for (int range = 0; range < ranges.length && ranges[range] <= character; range += 2) {
            if (character <= ranges[range + 1]) {
                return true;
            }
        }
        return false;
    }

    private static String composed(String text) {
        StringBuilder kept = new StringBuilder();
        int copied = 0;
        int marks = 0;
        for (int at = 0; at < text.length(); ) {
            int character = text.codePointAt(at);
            int next = at + Character.charCount(character);
            marks = CharacterClass.of(character) == CharacterClass.MARK ? marks + 1 : 0;
            if (marks > MOST_MARKS_IN_A_ROW) {
                kept.append(text, copied, at);
                copied = next;
            }
            at = next;
        }
        return Normalizer.normalize(copied == 0 ? text : kept.append(text, copied, text.length()), Normalizer.Form.NFC);
    }
}
