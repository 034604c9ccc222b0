package mlfs.data.text;

import java.text.Normalizer;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import mlfs.common.InputException;
import mlfs.common.Job;

/**
 * The rules that cut a text into terms. A model stores the {@link #number} of those that it was trained with, so a set
 * of rules never changes: other rules are another constant, here and in the Python tagger.
 */
public enum Tokenizer {
    /** Lower-cased runs of letters and digits, whatever the script. Model files of format 1 use it. */
    SPACED,
    /** Also cuts scripts without spaces, and joins Turkish dotted and dotless i, and wide and narrow forms. */
    ANY_SCRIPT;

    private static final char FIRST_COMBINING = 0x300;
    private static final char DOT_ABOVE = 0x307;
    private static final char DOTLESS_I = 'ı';
    /** Greek writes a sigma that ends a word in another way, which a capital does not show. */
    private static final Pattern LAST_SIGMA =
            Pattern.compile("(?<=[\u0390-\u03ce\u1f00-\u1ff7])σ(?![\u0390-\u03ce\u1f00-\u1ff7])");

    /** Most characters are among the first few hundred, which fold one by one and need no composing. */
    private static final char[] FOLDED_LATIN = foldedLatin();

    private static char[] foldedLatin() {
        StringBuilder folded = new StringBuilder();
        for (int character = 0; character < FIRST_COMBINING; character++) {
            ANY_SCRIPT.append(character, folded);
        }
        return folded.toString().toCharArray();
    }

    public int number() {
        return ordinal() + 1;
    }

    public static Tokenizer numbered(int number) {
        if (number < 1 || number > values().length) {
            throw new InputException("There is no tokenizer " + number + ". Upgrade mlfs-weka.");
        }
        return values()[number - 1];
    }

    /** A text's distinct terms. {@link TokenKind#PAIRS} are runs of 2 to {@code longestRun} words. */
    public List<String> terms(String text, Set<TokenKind> kinds, int longestRun) {
        Set<String> terms = new LinkedHashSet<>();
        new TermScanner(this, kinds, longestRun)
                .scan(text, (chars, from, to) -> terms.add(new String(chars, from, to - from)));
        return new ArrayList<>(terms);
    }

    /** The number of distinct {@link TokenKind#WORDS} in each text: a length that needs no vocabulary. */
    public int[] lengths(List<String> texts, Job job) {
        int[] lengths = new int[texts.size()];
        Slice.map(texts.size(), job, slice -> {
            TermScanner scanner = new TermScanner(this, Set.of(TokenKind.WORDS), 1);
            TermTable words = new TermTable();
            for (int row = slice.from(); row < slice.to(); row++) {
                job.checkCancelled();
                words.clear();
                scanner.scan(texts.get(row), words::add);
                lengths[row] = words.size();
            }
            return slice;
        });
        return lengths;
    }

    /** The text in lower case and composed form, with a space for each character that can be in no term. */
    String fold(String text) {
        char[] chars = text.toCharArray();
        StringBuilder folded = new StringBuilder(chars.length);
        int copied = 0;
        int highest = 0;
        for (int at = 0; at < chars.length; ) {
            if (this == ANY_SCRIPT && chars[at] < FIRST_COMBINING) {
                chars[at] = FOLDED_LATIN[chars[at]];
                at++;
                continue;
            }
            int character = Character.codePointAt(chars, at);
            highest = Math.max(highest, character);
            append(character, folded.append(chars, copied, at - copied));
            at += Character.charCount(character);
            copied = at;
        }
        folded.append(chars, copied, chars.length - copied);
        String lower = this == SPACED ? folded.toString().toLowerCase(Locale.ROOT) : folded.toString();
        if (highest < FIRST_COMBINING) {
            return lower;
        }
        String composed = Normalizer.normalize(lower, Normalizer.Form.NFC);
        return this == SPACED || composed.indexOf('σ') < 0
                ? composed
                : LAST_SIGMA.matcher(composed).replaceAll("ς");
    }

    private void append(int character, StringBuilder folded) {
        boolean widthForm = character >= 0xFF00 && character <= 0xFFEF;
        boolean variationSelector = character >= 0xFE00 && character <= 0xFE0F;
        boolean dotOfI = character == DOT_ABOVE && !folded.isEmpty() && folded.charAt(folded.length() - 1) == 'i';
        if (CharacterClass.of(character) == CharacterClass.OTHER) {
            folded.append(' ');
        } else if (this == SPACED) {
            folded.appendCodePoint(character);
        } else if (widthForm) {
            folded.append(Normalizer.normalize(Character.toString(character), Normalizer.Form.NFKC)
                    .toLowerCase(Locale.ROOT));
        } else if (!variationSelector && !dotOfI) {
            folded.appendCodePoint(character == DOTLESS_I ? 'i' : Character.toLowerCase(character));
        }
    }
}
