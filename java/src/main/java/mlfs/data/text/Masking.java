package mlfs.data.text;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Hides forbidden words in a text that is quoted, in every spelling that training takes for the same word. */
public final class Masking {
    private static final String MASK = "\u2588\u2588\u2588";
    private static final Pattern CHARACTER = Pattern.compile("\\X");

    private record Word(int start, int end) {}

    private final ForbiddenTerms forbidden;
    private final int longestRun;
    private final boolean idle;

    /** Takes the terms as a user typed them. */
    public Masking(Collection<String> typed) {
        forbidden = new ForbiddenTerms(typed);
        longestRun = forbidden.longestRun();
        idle = typed.isEmpty();
    }

    public String apply(String text) {
        if (idle) {
            return text;
        }
        // Folding changes lengths, so it is done a character at a time, to know where each one went.
        List<String> characters =
                CHARACTER.matcher(text).results().map(MatchResult::group).toList();
        StringBuilder folded = new StringBuilder();
        int[] starts = new int[characters.size() + 1];
        for (int at = 0; at < characters.size(); at++) {
            starts[at + 1] =
                    folded.append(Tokenizer.CURRENT.fold(characters.get(at))).length();
        }
        BitSet hidden = hiddenIn(folded.toString());
        StringBuilder shown = new StringBuilder();
        boolean hiding = false;
        for (int at = 0; at < characters.size(); at++) {
            boolean hides = starts[at] == starts[at + 1]
                    ? hiding
                    : !hidden.get(starts[at], starts[at + 1]).isEmpty();
            shown.append(hides ? hiding ? "" : MASK : characters.get(at));
            hiding = hides;
        }
        return shown.toString();
    }

    private BitSet hiddenIn(String folded) {
        BitSet hidden = new BitSet();
        for (String term : forbidden.anywhere()) {
            for (int at = folded.indexOf(term); at >= 0; at = folded.indexOf(term, at + 1)) {
                hidden.set(at, at + term.length());
            }
        }
        List<Word> words = words(folded);
        for (int first = 0; first < words.size(); first++) {
            List<String> run = new ArrayList<>();
            for (Word word : words.subList(first, Math.min(words.size(), first + longestRun))) {
                // A Greek word's last letter is folded only with the whole word at hand.
                run.add(Tokenizer.CURRENT.fold(folded.substring(word.start(), word.end())));
                if (forbidden.forbids(String.join(" ", run))) {
                    hidden.set(words.get(first).start(), word.end());
                }
            }
        }
        return hidden;
    }

    private static List<Word> words(String folded) {
        List<Word> words = new ArrayList<>();
        int start = -1;
        for (int at = 0; at < folded.length(); at = folded.offsetByCodePoints(at, 1)) {
            CharacterClass kind = CharacterClass.of(folded.codePointAt(at));
            if (kind == CharacterClass.WORD && start < 0) {
                start = at;
            } else if (kind != CharacterClass.WORD && kind != CharacterClass.MARK && start >= 0) {
                words.add(new Word(start, at));
                start = -1;
            }
        }
        if (start >= 0) {
            words.add(new Word(start, folded.length()));
        }
        return words;
    }
}
