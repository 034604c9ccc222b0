package mlfs.data.text;

import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import mlfs.common.InputException;
import mlfs.common.Options;

/**
 * Which terms of a text become features.
 *
 * @param longestRun the most words in a term of the kind {@link TokenKind#PAIRS}, which is at least 2
 * @param minCount the fewest rows that must hold a term
 * @param forbidden words and other terms as a user typed them, without their column's name
 * @param expected those of them that were named one by one, and so are likely mistyped if no text has them
 */
public record TextRecipe(
        Set<TokenKind> kinds, int longestRun, int minCount, List<String> forbidden, List<String> expected) {
    public TextRecipe {
        kinds = Set.copyOf(kinds);
        forbidden = List.copyOf(forbidden);
        expected = List.copyOf(expected);
    }

    /** What the options ask of one text column. */
    public static TextRecipe of(Options options, String column) {
        Set<TokenKind> kinds = EnumSet.noneOf(TokenKind.class);
        options.all(TextOptions.TOKENS).forEach(given -> kinds.addAll(given.all()));
        if (kinds.isEmpty()) {
            kinds.add(TokenKind.WORDS);
        }
        if (options.get(TextOptions.NGRAMS) > 1) {
            kinds.add(TokenKind.PAIRS);
        }
        String prefix = column + ":";
        List<String> named = options.all(TextOptions.IGNORE).stream()
                .flatMap(typed -> TextOptions.namesIn(typed).stream())
                .filter(name -> name.regionMatches(true, 0, prefix, 0, prefix.length()))
                .map(name -> name.substring(prefix.length()))
                .toList();
        List<String> forbidden = new ArrayList<>(named);
        options.all(TextOptions.IGNORE_WORDS).stream()
                .flatMap(file -> lines(file).stream())
                .forEach(line -> forbidden.add(line.startsWith(prefix) ? line.substring(prefix.length()) : line));
        return new TextRecipe(
                kinds, options.get(TextOptions.NGRAMS), options.get(TextOptions.MIN_WORD_COUNT), forbidden, named);
    }

    /** Whether the user has left the kinds for training to choose. */
    public static boolean leavesKindsOpen(Options options) {
        return options.all(TextOptions.TOKENS).stream()
                        .allMatch(given -> given.all().isEmpty())
                && !options.changes(TextOptions.NGRAMS);
    }

    /** Tells the terms that are forbidden, or would bring a forbidden one back. */
    public Predicate<String> forbids() {
        return new ForbiddenTerms(forbidden);
    }

    public TextRecipe withKinds(Set<TokenKind> otherKinds) {
        return new TextRecipe(otherKinds, longestRun, minCount, forbidden, expected);
    }

    /** This recipe with a minimum count of at least {@code rows}. */
    public TextRecipe atLeast(int rows) {
        return new TextRecipe(kinds, longestRun, Math.max(minCount, rows), forbidden, expected);
    }

    private static List<String> lines(String file) {
        String given = TextOptions.IGNORE_WORDS + " " + file;
        try {
            return Files.readString(Path.of(file)).replace("\uFEFF", "").lines().toList();
        } catch (CharacterCodingException e) {
            throw new InputException(given + ": the file is not UTF-8 text. Save it as UTF-8.", e);
        } catch (IOException | InvalidPathException e) {
            throw new InputException(
                    given + ": the file cannot be read. Name a file with one word a line, or give a single word to "
                            + TextOptions.IGNORE + ", as in text:thanks.",
                    e);
        }
    }
}
