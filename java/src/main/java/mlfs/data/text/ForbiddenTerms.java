package mlfs.data.text;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import mlfs.common.Job;

/**
 * Tells the terms that a user forbade, and those that would bring one back: the runs that hold it, its pieces, and
 * itself in an opening. A forbidden run of words leaves the words themselves alone.
 */
final class ForbiddenTerms implements Predicate<String> {
    private static final Tokenizer TOKENIZER = Tokenizer.CURRENT;
    private static final Set<TokenKind> WORDS_AND_PIECES = Set.of(TokenKind.WORDS, TokenKind.PIECES);

    private final Set<String> exact = new HashSet<>();
    private final Set<String> inRuns = new HashSet<>();

    /** Symbols and words without spaces, which have no boundary that would set them off within a longer term. */
    private final List<String> anywhere = new ArrayList<>();

    ForbiddenTerms(Collection<String> typed) {
        typed.stream()
                .map(entry -> TOKENIZER.fold(entry).strip())
                .filter(entry -> !entry.isEmpty())
                .forEach(this::forbid);
    }

    /** Whether some text has the term, whichever kinds of term are made of it. */
    static boolean occurs(String typed, List<String> texts, Job job) {
        String entry = TOKENIZER.fold(typed).strip();
        TokenKind kind = TokenKind.of(entry);
        Set<TokenKind> kinds = Set.of(kind == TokenKind.PAIRS ? TokenKind.WORDS : kind);
        List<String> parts = kind == TokenKind.PIECES ? List.of(entry) : TOKENIZER.terms(entry, kinds, 1);
        // Few texts hold the letters at all, and looking for those is much quicker than making a text's terms.
        List<String> letters = parts.stream()
                .map(part -> part.replace(String.valueOf(TokenKind.WILDCARD), ""))
                .toList();
        return texts.stream().anyMatch(text -> {
            job.checkCancelled();
            return letters.stream().allMatch(TOKENIZER.fold(text)::contains)
                    && TOKENIZER.terms(text, kinds, 1).containsAll(parts);
        });
    }

    private void forbid(String entry) {
        exact.add(entry);
        TokenKind kind = TokenKind.of(entry);
        if (kind == TokenKind.PAIRS) {
            inRuns.add(String.join(" ", spacedWords(entry)));
        } else if (kind == TokenKind.SYMBOLS) {
            anywhere.add(entry);
        } else if (kind == TokenKind.WORDS) {
            exact.addAll(TOKENIZER.terms(entry, WORDS_AND_PIECES, 1));
            inRuns.addAll(spacedWords(entry));
            if (entry.codePoints().anyMatch(character -> CharacterClass.of(character) == CharacterClass.UNSPACED)) {
                anywhere.add(entry);
            }
        }
    }

    private static List<String> spacedWords(String entry) {
        List<String> words = new ArrayList<>();
        new TermScanner(Tokenizer.SPACED, Set.of(TokenKind.WORDS), 1)
                .scan(entry, (chars, from, to) -> words.add(new String(chars, from, to - from)));
        return words;
    }

    @Override
    public boolean test(String term) {
        if (exact.isEmpty()) {
            return false;
        }
        if (exact.contains(term)) {
            return true;
        }
        TokenKind kind = TokenKind.of(term);
        if (kind == TokenKind.OPENING) {
            return test(term.substring(1));
        }
        if (kind == TokenKind.PAIRS) {
            return holdsForbiddenRun(List.of(term.split(" ")));
        }
        String spelled = kind == TokenKind.PIECES ? term.replace(String.valueOf(TokenKind.WILDCARD), "") : term;
        return anywhere.stream().anyMatch(spelled::contains);
    }

    /** Whether a word, or words with a space between each two, are forbidden as they stand. */
    boolean forbids(String words) {
        return exact.contains(words) || inRuns.contains(words) || exact.contains(TokenKind.AT_START + words);
    }

    /** The most words in a forbidden run. */
    int longestRun() {
        return inRuns.stream().mapToInt(run -> run.split(" ").length).max().orElse(1);
    }

    /** What is forbidden even within a longer term. */
    List<String> anywhere() {
        return anywhere;
    }

    private boolean holdsForbiddenRun(List<String> words) {
        for (int from = 0; from < words.size(); from++) {
            for (int to = from + 1; to <= words.size(); to++) {
                if (inRuns.contains(String.join(" ", words.subList(from, to)))) {
                    return true;
                }
            }
        }
        return false;
    }
}
