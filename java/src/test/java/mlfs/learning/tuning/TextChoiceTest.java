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
import mlfs.learning.Recipe;
import mlfs.options.Recipes;
import org.junit.jupiter.api.Test;

class TextChoiceTest {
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

    private static List<TokenKind> chosen(Dataset data) {
        return TextChoice.apply(data, (Recipe.Tuned) Recipes.of(Options.DEFAULTS), null, Job.silent())
                .schema()
                .features()
                .stream()
                .map(TokenKind::of)
                .distinct()
                .toList();
    }

    @Test
    void eachKindIsTakenWhereItAloneTellsTheLabel() {
        assertThat(chosen(texts((has, random) -> has ? "?" : "!"))).contains(TokenKind.SYMBOLS);
        assertThat(chosen(texts((has, random) -> has ? "not good" : "good not")))
                .contains(TokenKind.PAIRS);
        assertThat(chosen(texts((has, random) -> (has ? "heart" : "bone") + random.nextInt(100_000))))
                .contains(TokenKind.PIECES);
        String filler = " and so on".repeat(4);
        assertThat(chosen(texts((has, random) -> has ? "cats" + filler + " dogs" : "dogs" + filler + " cats")))
                .contains(TokenKind.OPENING);
    }

    @Test
    void wordsStayAloneWhereNothingElseHelps() {
        Dataset data = texts((has, random) -> has == random.nextDouble() < 0.8 ? "a" : "b");
        assertThat(TextChoice.apply(data, (Recipe.Tuned) Recipes.of(Options.DEFAULTS), null, Job.silent()))
                .isSameAs(data);
    }

    @Test
    void theUsersOwnKindsStand() {
        Dataset data = texts((has, random) -> has ? "?" : "!");
        assertThat(TextChoice.apply(
                        data,
                        (Recipe.Tuned) Recipes.of(Options.DEFAULTS.withText(TextOptions.TOKENS, "words")),
                        null,
                        Job.silent()))
                .isSameAs(data);
    }

    @Test
    void textsWithoutARepeatedWordAreLeftAsTheyAre() {
        Dataset data = texts((has, random) -> "");
        List<String> unique =
                IntStream.range(0, ROWS).mapToObj(row -> "u" + row).toList();
        Dataset odd =
                new Dataset("odd", data.schema(), ROWS, data.features(), data.labels(), null, Map.of("text", unique));
        assertThat(TextChoice.apply(odd, (Recipe.Tuned) Recipes.of(Options.DEFAULTS), null, Job.silent()))
                .isSameAs(odd);
    }
}
