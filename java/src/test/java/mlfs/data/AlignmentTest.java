package mlfs.data;

import static java.lang.Double.NaN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import mlfs.common.InputException;
import mlfs.common.Job;
import mlfs.data.text.Tokenizer;
import org.junit.jupiter.api.Test;

class AlignmentTest {
    private static final Hierarchy LABELS = Hierarchy.flat(List.of("y"));

    private static List<Double> align(Feature wanted, Feature given, double... cells) {
        Dataset data = new Dataset(
                "new",
                new Schema(List.of(given), LABELS),
                cells.length,
                List.of(Column.of(cells)),
                List.of(Column.EMPTY),
                null,
                Map.of("note", List.of("Very good", "bad", "")));
        Column column = Alignment.to(
                        new Schema(List.of(wanted), LABELS), BitSet.valueOf(new long[] {1}), data, Job.silent())
                .features()
                .get(0);
        return IntStream.range(0, cells.length).mapToObj(column::at).toList();
    }

    private static Feature nominal(String... values) {
        return Feature.nominal("x", List.of(values));
    }

    @Test
    void matchesValuesByTheirText() {
        assertThat(align(nominal("a", "b"), nominal("b", "new", "a"), 0, 1, 2)).containsExactly(1.0, NaN, 0.0);
        assertThat(align(nominal("5", "0", "2.0"), Feature.numeric("x"), 0, 2, 3))
                .containsExactly(1.0, 2.0, NaN);
        assertThat(align(Feature.zeroOne("x"), Feature.numeric("x"), 0, -3, NaN))
                .containsExactly(0.0, 1.0, NaN);
        assertThat(align(Feature.numeric("x"), nominal("7", "unused", "0"), 0, 2, NaN))
                .containsExactly(7.0, 0.0, NaN);
    }

    @Test
    void takesWordsFromTextOrFromOtherWords() {
        assertThat(align(Feature.word("note", "very good"), Feature.numeric("x"), 0, 0, 0))
                .containsExactly(1.0, 0.0, 0.0);
        assertThat(align(Feature.word("say", "a"), Feature.word("say", "b"), 1, 1, 1))
                .containsOnly(0.0);
    }

    @Test
    void theRawTextOutranksTheDatasOwnWords() {
        assertThat(align(Feature.word("note", "bad"), Feature.word("note", "bad"), 1, 0, 1))
                .containsExactly(0.0, 1.0, 0.0);
    }

    @Test
    void aWordIsFoundByTheRulesThatItWasTrainedWith() {
        Dataset data = new Dataset(
                "new",
                new Schema(List.of(), LABELS),
                2,
                List.of(),
                List.of(Column.EMPTY),
                null,
                Map.of("note", List.of("蜂蜜", "蜂蜜水")));
        Map.of(Tokenizer.SPACED, new int[] {0}, Tokenizer.ANY_SCRIPT, new int[] {0, 1})
                .forEach((tokenizer, rows) -> {
                    Feature word = new Feature("note:蜂蜜", List.of("0", "1"), "note", tokenizer);
                    Dataset aligned = Alignment.to(
                            new Schema(List.of(word), LABELS), BitSet.valueOf(new long[] {1}), data, Job.silent());
                    assertThat(aligned.features().get(0).rows()).isEqualTo(rows);
                });
    }

    @Test
    void namesWhatDoesNotFit() {
        assertThatThrownBy(() -> align(Feature.word("say", "a"), Feature.numeric("x"), 1))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("'say'");
        assertThatThrownBy(() -> align(Feature.numeric("x"), nominal("big"), 0))
                .isInstanceOf(InputException.class)
                .hasMessageContainingAll("'x'", "'big'");
    }
}
