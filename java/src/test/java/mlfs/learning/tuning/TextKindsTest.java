package mlfs.learning.tuning;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import mlfs.common.Job;
import mlfs.common.Options;
import mlfs.data.Column;
import mlfs.data.Dataset;
import mlfs.data.Hierarchy;
import mlfs.data.Schema;
import mlfs.data.text.TextFeatures;
import mlfs.data.text.TextOptions;
import mlfs.data.text.TextRecipe;
import mlfs.data.text.TokenKind;
import mlfs.learning.Model;
import mlfs.options.Recipes;
import org.junit.jupiter.api.Test;

class TextKindsTest {
    private static final int ROWS = 300;

    /** Texts of a few common words and a clue, which is told whether its row has the label. */
    private static Dataset texts(BiFunction<Boolean, Random, String> clue) {
        Random random = new Random(1);
        List<String> texts = IntStream.range(0, ROWS)
                .mapToObj(row -> random.ints(3, 0, 20).mapToObj(i -> "w" + i).collect(Collectors.joining(" ")) + " "
                        + clue.apply(row % 3 == 0, random))
                .toList();
        TextFeatures words = TextFeatures.of("text", texts, TextRecipe.of(Options.DEFAULTS, "text"), Job.silent());
        Column label =
                Column.ones(IntStream.range(0, ROWS).filter(row -> row % 3 == 0).toArray());
        return new Dataset(
                "texts",
                new Schema(words.features(), Hierarchy.flat(List.of("y"))),
                ROWS,
                words.columns(),
                List.of(label),
                null,
                Map.of("text", texts));
    }

    /** The kind of the feature that gains most. */
    private static TokenKind best(Dataset data, Options options) {
        Model model = Recipes.trainer(options).train(data, Job.silent());
        return TokenKind.of(model.schema().features().get(model.features(0).features()[0]));
    }

    private static TokenKind best(BiFunction<Boolean, Random, String> clue) {
        return best(texts(clue), Options.DEFAULTS);
    }

    @Test
    void eachKindLeadsWhereItAloneTellsTheLabel() {
        assertThat(best((has, random) -> has ? "?" : "!")).isEqualTo(TokenKind.SYMBOLS);
        assertThat(best((has, random) -> has ? "not good" : "good not")).isEqualTo(TokenKind.PAIRS);
        assertThat(best((has, random) -> (has ? "heart" : "bone") + random.nextInt(100_000)))
                .isEqualTo(TokenKind.PIECES);
        String filler = " and so on".repeat(4);
        assertThat(best((has, random) ->
                        has ? "so cats so" + filler + " so dogs so" : "so dogs so" + filler + " so cats so"))
                .isEqualTo(TokenKind.OPENING);
    }

    @Test
    void aWordStandsForItsPiecesWhereTheySayNoMore() {
        assertThat(best((has, random) -> has == random.nextDouble() < 0.9 ? "apple" : "lemon"))
                .isEqualTo(TokenKind.WORDS);
    }

    @Test
    void theUsersOwnKindsStand() {
        Dataset data = texts((has, random) -> has ? "? a" : "! b");
        Model model = Recipes.trainer(Options.DEFAULTS.withText(TextOptions.TOKENS, "words"))
                .train(data, Job.silent());
        assertThat(model.schema().features()).isNotEmpty().map(TokenKind::of).containsOnly(TokenKind.WORDS);
    }
}
