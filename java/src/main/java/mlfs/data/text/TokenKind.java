package mlfs.data.text;

import mlfs.common.Option;
import mlfs.data.Feature;

/** The kinds of term that a text can give. A term's spelling tells its kind. */
public enum TokenKind {
    /** {@code thanks}. In a script without spaces, each character and each two in a row. */
    WORDS,
    /** {@code thank you}, and the longer runs of {@code --ngrams}. */
    PAIRS,
    /** Punctuation and emoji, each alone and each two in a row: {@code ?} and {@code :)}. */
    SYMBOLS,
    /** A word's start, end or any part: {@code than*}, {@code *nks} and {@code *hank*}. */
    PIECES,
    /** A word among a text's first twelve, where its title or subject tends to be: {@code ^thanks}. */
    OPENING;

    static final char WILDCARD = '*';
    static final char AT_START = '^';

    /** The kind of a feature that came from a text. */
    public static TokenKind of(Feature feature) {
        return of(feature.term());
    }

    static TokenKind of(String term) {
        if (term.indexOf(' ') >= 0) {
            return PAIRS;
        }
        if (term.codePoints().allMatch(character -> CharacterClass.of(character) == CharacterClass.SYMBOL)) {
            return SYMBOLS;
        }
        if (term.charAt(0) == AT_START) {
            return OPENING;
        }
        return term.indexOf(WILDCARD) >= 0 ? PIECES : WORDS;
    }

    @Override
    public String toString() {
        return Option.spelling(this);
    }
}
