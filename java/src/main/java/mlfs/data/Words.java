package mlfs.data;

import java.util.Set;
import java.util.function.Consumer;
import mlfs.data.text.TokenKind;
import mlfs.data.text.Tokenizer;

/** Turns free text into the presence of lower-cased words. */
public final class Words {
    private Words() {}

    /** Gives {@code found} every run of 1 to {@code longestRun} words, joined by spaces. */
    public static void forEach(String text, int longestRun, Consumer<String> found) {
        Set<TokenKind> kinds = longestRun > 1 ? Set.of(TokenKind.WORDS, TokenKind.PAIRS) : Set.of(TokenKind.WORDS);
        Tokenizer.ANY_SCRIPT.terms(text, kinds, longestRun).forEach(found);
    }
}
