package mlfs.learning.tuning;

import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import mlfs.common.Job;
import mlfs.data.Column;
import mlfs.data.Dataset;
import mlfs.data.Hierarchy;
import mlfs.data.text.TextFeatures;
import mlfs.data.text.TokenKind;
import mlfs.learning.Learner;
import mlfs.learning.Recipe;
import mlfs.learning.tuning.heldout.TunedDecisions;
import mlfs.selection.Count;
import mlfs.selection.Problem;
import mlfs.selection.SelectionPlan;
import mlfs.selection.Selector;

/**
 * Chooses what raw text gives besides words. Each other kind of term is kept if it lowers the held-out loss of
 * a logistic regression, on a sample of the rows and labels that is small whatever the data.
 */
public final class TextChoice {
    private static final List<TokenKind> BY_COST =
            List.of(TokenKind.OPENING, TokenKind.SYMBOLS, TokenKind.PAIRS, TokenKind.PIECES);

    private static final int SAMPLED_ROWS = 8000;
    private static final int SAMPLED_CELLS = 200_000;
    private static final int SAMPLED_LABELS = 12;
    private static final int FEATURES_TRIED = 1000;

    /** Fewer rows cannot tell, and words are the easiest to read. */
    private static final int LEAST_ROWS = 30;

    /** A kind that would take the data beyond this many cells costs more time and memory than it is worth. */
    private static final long MOST_CELLS = 20_000_000;

    /** Most pairs and pieces occur once, and none of those can be told from chance. */
    private static final int LEAST_COUNT = 2;

    private static final double GOLDEN_RATIO = (1 + Math.sqrt(5)) / 2;

    private final Recipe.Tuned recipe;
    private final Count limit;
    private final Job job;
    private int costStep = SharedCost.FIRST_STEP + 2;

    private TextChoice(Recipe.Tuned recipe, Count limit, Job job) {
        this.recipe = recipe;
        this.limit = limit;
        this.job = job;
    }

    /** The training rows with the features of the chosen kinds. It is the same object if words alone are best. */
    public static Dataset apply(Dataset data, Recipe.Tuned recipe, Count limit, Job job) {
        if (!recipe.text().kindsOpen()
                || data.rowCount() < LEAST_ROWS
                || TextFeatures.rawColumns(data).isEmpty()) {
            return data;
        }
        TextChoice choice = new TextChoice(recipe, limit, job);
        Set<TokenKind> kinds = choice.choose(data);
        return kinds.size() == 1 ? data : choice.remake(data, kinds, LEAST_COUNT);
    }

    private Dataset remake(Dataset data, Set<TokenKind> kinds, int leastCount) {
        return TextFeatures.remake(
                data,
                column -> recipe.text().asked().apply(column).withKinds(kinds).atLeast(leastCount),
                job);
    }

    private Set<TokenKind> choose(Dataset data) {
        Set<TokenKind> chosen = EnumSet.of(TokenKind.WORDS);
        Set<TokenKind> affordable = affordable(data);
        Dataset sample = withSampledLabels(remake(spread(data, SAMPLED_CELLS), affordable, LEAST_COUNT));
        Dataset words = only(sample, chosen);
        if (sample.labelCount() == 0 || words.featureCount() == 0) {
            return chosen;
        }
        double least = loss(words);
        for (TokenKind kind : BY_COST.stream().filter(affordable::contains).toList()) {
            Set<TokenKind> more = EnumSet.copyOf(chosen);
            more.add(kind);
            double loss = loss(only(sample, more));
            if (loss < least - TunedDecisions.EVIDENCE) {
                chosen = more;
                least = loss;
            }
        }
        return chosen;
    }

    /** Words, and the further kinds for as long as all rows' cells would stay within bounds. */
    private Set<TokenKind> affordable(Dataset data) {
        Dataset probe = remake(spread(data, SAMPLED_CELLS / 20), EnumSet.allOf(TokenKind.class), 1);
        Set<TokenKind> kinds = EnumSet.of(TokenKind.WORDS);
        for (TokenKind kind : BY_COST) {
            kinds.add(kind);
            if (cells(only(probe, kinds)) * data.rowCount() / probe.rowCount() > MOST_CELLS) {
                kinds.remove(kind);
            }
        }
        return kinds;
    }

    /** Rows from all over the data that hold about so many cells. */
    private static Dataset spread(Dataset data, int cells) {
        double share = Math.min((double) SAMPLED_ROWS / data.rowCount(), (double) cells / Math.max(1, cells(data)));
        // The golden ratio spreads the rows like equal steps, but cannot fall in with a period of the file.
        return data.rows(IntStream.range(0, data.rowCount())
                .filter(row -> row * GOLDEN_RATIO % 1 < share)
                .toArray());
    }

    /** Only some labels, from the commonest to the rarest, taken as flat. */
    private static Dataset withSampledLabels(Dataset rows) {
        int[] labels = Tuner.sample(Problem.allOf(rows, false), SAMPLED_LABELS);
        return rows.withLabels(
                Hierarchy.flat(
                        IntStream.of(labels).mapToObj(rows.hierarchy()::name).toList()),
                IntStream.of(labels).mapToObj(rows.labels()::get).toList());
    }

    private static Dataset only(Dataset data, Set<TokenKind> kinds) {
        return data.keepFeatures(IntStream.range(0, data.featureCount())
                .filter(index -> !data.feature(index).isWord() || kinds.contains(TokenKind.of(data.feature(index))))
                .toArray());
    }

    private static long cells(Dataset data) {
        return data.features().stream().mapToLong(Column::size).sum();
    }

    private double loss(Dataset sample) {
        int k = limit != null ? limit.of(sample.featureCount()) : FEATURES_TRIED;
        SelectionPlan plain = SelectionPlan.local(recipe.seed());
        Count kept = Count.exactly(Math.min(k, Math.min(FEATURES_TRIED, sample.featureCount())));
        InnerFolds folds = InnerFolds.of(new Selector(sample).select(plain, kept, job), plain, false, job);
        SharedCost best = new SharedCost(
                folds,
                Learner.parse("logistic"),
                IntStream.range(0, sample.labelCount()).toArray(),
                costStep,
                job);
        costStep = best.step();
        return best.loss();
    }
}
