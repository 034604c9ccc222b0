package mlfs.learning.tuning;

import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import mlfs.common.Job;
import mlfs.data.Dataset;
import mlfs.data.text.TextFeatures;
import mlfs.data.text.TextRecipe;
import mlfs.data.text.TokenKind;
import mlfs.data.text.Tokenizer;

/**
 * Gives raw text every kind of term that the data can afford. Kinds often help only together, and a penalty sorts out
 * the useless ones more steadily than a trial of each would.
 */
final class TextKinds {
    private static final List<TokenKind> BY_COST =
            List.of(TokenKind.OPENING, TokenKind.SYMBOLS, TokenKind.PAIRS, TokenKind.PIECES);

    /** A kind that would take the data beyond this many cells costs more time and memory than it is worth. */
    private static final long MOST_CELLS = 20_000_000;

    private static final int PROBED_ROWS = 200;

    private TextKinds() {}

    /** The training rows with those of the {@code wanted} kinds that they can afford. */
    static Dataset widened(Dataset data, Function<String, TextRecipe> recipes, Set<TokenKind> wanted, Job job) {
        Set<TokenKind> kinds = EnumSet.of(TokenKind.WORDS);
        double cells = cells(data, TokenKind.WORDS);
        for (TokenKind kind : BY_COST.stream().filter(wanted::contains).toList()) {
            double more = cells(data, kind);
            if (cells + more <= MOST_CELLS) {
                kinds.add(kind);
                cells += more;
            }
        }
        return TextFeatures.remake(data, column -> recipes.apply(column).withKinds(kinds), job);
    }

    /** About how many cells a kind would give, judged by rows from all over the data. */
    private static double cells(Dataset data, TokenKind kind) {
        int rows = data.rowCount();
        int probed = Math.min(rows, PROBED_ROWS);
        long cells = 0;
        for (String column : TextFeatures.rawColumns(data)) {
            List<String> texts = data.asides().get(column);
            cells += IntStream.range(0, probed)
                    .mapToObj(i -> texts.get((int) ((long) i * rows / probed)))
                    .mapToLong(text ->
                            Tokenizer.CURRENT.terms(text, Set.of(kind), 2).size())
                    .sum();
        }
        return (double) cells * rows / probed;
    }
}
