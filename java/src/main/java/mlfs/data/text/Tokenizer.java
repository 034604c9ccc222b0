package mlfs.data.text;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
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
    ANY_SCRIPT,
    /** Also folds case fully, and reads through soft hyphens, joiners and other invisible marks within a word. */
    CASELESS;

    /** The rules that training uses. */
    public static final Tokenizer CURRENT = CASELESS;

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

    /** Whether a model gives this text no labels, for want of any term. Those of earlier rules answer every text. */
    public boolean isEmpty(String text) {
        return compareTo(CASELESS) >= 0
                && text.codePoints()
                        .mapToObj(CharacterClass::of)
                        .allMatch(kind -> kind == CharacterClass.OTHER || kind == CharacterClass.MARK);
    }

    String fold(String text) {
        return Folding.fold(text, this);
    }
}
