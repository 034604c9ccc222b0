package mlfs.data.text;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import mlfs.common.InputException;
import mlfs.common.Job;
import mlfs.common.Options;
import mlfs.data.Column;
import mlfs.data.Feature;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TextFeaturesTest {
    private static final Set<TokenKind> ALL = EnumSet.allOf(TokenKind.class);

    private static List<String> terms(String text, String... forbidden) {
        TextRecipe recipe = new TextRecipe(ALL, 3, 1, List.of(forbidden), List.of());
        return TextFeatures.of("t", List.of(text), recipe, Job.silent()).features().stream()
                .map(Feature::term)
                .toList();
    }

    private static List<List<Integer>> rows(List<Column> columns) {
        return columns.stream()
                .map(column -> IntStream.of(column.rows()).boxed().toList())
                .toList();
    }

    @Test
    void columnsHoldTheRowsOfEachTermWhateverTheThreads() {
        Random random = new Random(1);
        List<String> texts = Stream.generate(() -> random.ints(random.nextInt(30), 0, 9)
                        .mapToObj(index -> "abcd  !蜂蜜".substring(index, index + 1))
                        .collect(Collectors.joining()))
                .limit(1600)
                .toList();
        Map<String, List<Integer>> expected = new TreeMap<>();
        for (int row = 0; row < texts.size(); row++) {
            for (String term : Tokenizer.CURRENT.terms(texts.get(row), ALL, 3)) {
                expected.computeIfAbsent(term, key -> new ArrayList<>()).add(row);
            }
        }
        expected.values().removeIf(rows -> rows.size() < 2);
        for (int threads : new int[] {1, 3}) {
            Job job = new Job(Options.DEFAULTS.with(Job.THREADS, threads), new Job.Listener() {});
            TextFeatures made = TextFeatures.of("t", texts, new TextRecipe(ALL, 3, 2, List.of(), List.of()), job);
            assertThat(made.features()).map(Feature::term).containsExactlyElementsOf(expected.keySet());
            assertThat(rows(made.columns())).containsExactlyElementsOf(expected.values());
            assertThat(rows(new Vocabulary(made.features()).columns(texts, job)))
                    .containsExactlyElementsOf(expected.values());
        }
    }

    @Test
    void nothingBringsAForbiddenWordBack() {
        assertThat(terms("many thanks to all", "Thanks"))
                .contains("many", "to all", "*any")
                .noneMatch(term -> term.contains("thanks"))
                .doesNotContainAnyElementsOf(terms("thanks"));
        assertThat(terms("加了蜂蜜水", "蜂蜜")).contains("加了", "水").doesNotContain("蜂", "蜂蜜", "*了蜂蜜*");
        assertThat(terms("we don't", "don't")).containsExactly("'", "*we", "^we", "we", "we*");
    }

    @Test
    void aForbiddenRunPieceOrSymbolTakesNoWordWithIt() {
        assertThat(terms("I thank you", "thank you"))
                .contains("thank", "you", "i thank")
                .doesNotContain("thank you", "i thank you");
        assertThat(terms("hand ?! *", "han*", "!", "*"))
                .contains("hand", "*han*", "?")
                .doesNotContain("han*", "!", "?!", "*");
    }

    @Test
    void aForbiddenTermThatNoTextHasGetsANotice() {
        List<String> notices = new ArrayList<>();
        Job job = new Job(Options.DEFAULTS, new Job.Listener() {
            @Override
            public void notice(String message) {
                notices.add(message);
            }
        });
        String present = "t:Many,t:don't,t:many thanks,t:*ank*,t:柠檬茶,t:!";
        Options options =
                Options.parse(Map.of("ignore", List.of(present, "t:thnks,t:*xyz*,t:than", "t:?")), TextOptions.ALL);
        TextFeatures.of("t", List.of("MANY thanks!", "I don't 喝柠檬茶"), TextRecipe.of(options, "t"), job);
        assertThat(notices)
                .map(notice -> notice.split("[ ,]")[3])
                .containsExactly("t:thnks", "t:*xyz*", "t:than", "t:?");
        assertThat(notices.get(0)).endsWith("Did you mean 'thanks'?");
    }

    @Test
    void theOptionsGiveTheRecipe(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("words.txt"), "\uFEFFthe\r\nt:of\n");
        Options options = Options.parse(
                Map.of(
                        "tokens", List.of("symbols, words"),
                        "ngrams", List.of("3"),
                        "min-word-count", List.of("2"),
                        "ignore", List.of("age, t:thanks,t:,", "other:word"),
                        "ignore-words", List.of(file.toString())),
                TextOptions.ALL);
        Set<TokenKind> kinds = Set.of(TokenKind.WORDS, TokenKind.PAIRS, TokenKind.SYMBOLS);
        assertThat(TextRecipe.of(options, "t"))
                .isEqualTo(new TextRecipe(kinds, 3, 2, List.of("thanks", ",", "the", "of"), List.of("thanks", ",")));
        Files.delete(file);
        assertThatThrownBy(() -> TextRecipe.of(options, "t"))
                .isInstanceOf(InputException.class)
                .hasMessageContainingAll("--ignore-words", "words.txt");
    }
}
