package mlfs.data.text;

import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import mlfs.common.InputException;
import mlfs.common.Option;

/** The options that say which features a text gives. Reading follows them, and so does training that makes more. */
public final class TextOptions {
    /** The value of {@link #TOKENS}. No kinds stand for {@code auto}. */
    public record Kinds(Set<TokenKind> all) {
        private static final String AUTO = "auto";
        private static final Option<TokenKind> ONE = Option.choice("tokens", TokenKind.class, null, "");

        private static Kinds parse(String text) {
            if (text.strip().equalsIgnoreCase(AUTO)) {
                return new Kinds(Set.of());
            }
            return new Kinds(
                    Arrays.stream(text.split(",", -1)).map(ONE.parser()).collect(Collectors.toUnmodifiableSet()));
        }

        @Override
        public String toString() {
            return all.isEmpty()
                    ? AUTO
                    : all.stream().sorted().map(TokenKind::toString).collect(Collectors.joining(","));
        }
    }

    public static final Option<Kinds> TOKENS = Option.of(
                    "tokens",
                    "KINDS",
                    null,
                    "With --text, the kinds of feature, separated by commas: words, pairs, symbols (punctuation and"
                            + " emoji), pieces of words, and opening (a text's first words). The default, auto, is"
                            + " words, and whatever else a model that tunes itself finds better.",
                    Kinds::parse)
            .repeated();
    public static final Option<Integer> NGRAMS = Option.of(
            "ngrams", "N", "1", "With --text, also use runs of up to N words: 2 adds pairs.", TextOptions::ngrams);
    public static final Option<Integer> MIN_WORD_COUNT = Option.integer(
            "min-word-count",
            "N",
            "1",
            1,
            "With --text, leave out terms that fewer than N training rows have. Default: 2 from 500 rows on, else 1.");
    public static final Option<String> IGNORE = Option.text(
                    "ignore", "COLUMN", null, "A column to leave out, or a word of a text, such as text:thanks.")
            .repeated();
    public static final Option<String> IGNORE_WORDS = Option.text(
                    "ignore-words", "FILE", null, "With --text, a UTF-8 file of words to leave out, one a line.")
            .repeated();

    public static final List<Option<?>> ALL = List.of(TOKENS, NGRAMS, MIN_WORD_COUNT, IGNORE, IGNORE_WORDS);

    /** A comma that no name follows is a term itself, as in {@code text:,}. */
    private static final Pattern BETWEEN_NAMES = Pattern.compile(",(?=[^,]*[\\p{L}\\p{N}])");

    private TextOptions() {}

    /** The columns and words in one value of {@link #IGNORE}, which commas separate. */
    public static List<String> namesIn(String typed) {
        return BETWEEN_NAMES.splitAsStream(typed).map(String::strip).toList();
    }

    private static int ngrams(String text) {
        if (!text.strip().matches("[1-5]")) {
            throw new InputException("Give a whole number from 1 to 5.");
        }
        return Integer.parseInt(text.strip());
    }
}
