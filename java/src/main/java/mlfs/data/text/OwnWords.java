package mlfs.data.text;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/** Traces the terms of one text back to its words, which a reader knows better than their pieces. */
public final class OwnWords {
    private final List<String> words;
    private final Map<String, List<String>> traced = new HashMap<>();

    public OwnWords(String text, Tokenizer tokenizer) {
        words = tokenizer.terms(text, Set.of(TokenKind.WORDS), 1).stream()
                .filter(word -> CharacterClass.of(word.codePointAt(0)) == CharacterClass.WORD)
                .toList();
    }

    /** The distinct words that hold a piece or open the text; any other term stands for itself. */
    public List<String> of(String term) {
        return switch (TokenKind.of(term)) {
            case OPENING -> List.of(term.substring(1));
            case PIECES -> traced.computeIfAbsent(term, this::holders);
            default -> List.of(term);
        };
    }

    private List<String> holders(String piece) {
        String letters = piece.replace(String.valueOf(TokenKind.WILDCARD), "");
        if (CharacterClass.of(letters.codePointAt(0)) == CharacterClass.UNSPACED) {
            return List.of(letters);
        }
        Predicate<String> holds = word -> word.contains(letters);
        if (piece.startsWith(letters)) {
            holds = word -> word.startsWith(letters);
        } else if (piece.endsWith(letters)) {
            holds = word -> word.endsWith(letters);
        }
        List<String> holders = words.stream().filter(holds).toList();
        return holders.isEmpty() ? List.of(piece) : holders;
    }
}
