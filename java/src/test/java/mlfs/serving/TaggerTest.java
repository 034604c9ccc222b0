package mlfs.serving;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import mlfs.cli.Main;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TaggerTest {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final List<String> WORDS = List.of("honey", "lemon", "salt", "the", "Straße");

    @TempDir
    Path folder;

    private String mlfs(String line) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        String[] words = Stream.of(line.split(" "))
                .map(word -> word.replace("@", folder + "/"))
                .toArray(String[]::new);
        assertThat(Main.run(words, new PrintWriter(out), new PrintWriter(err), false, job -> {}))
                .as(err::toString)
                .isZero();
        return out.toString();
    }

    @Test
    void knowsNamesAndTheMostSpecificTags() throws IOException {
        Files.writeString(folder.resolve("rows.csv"), "text,tags\n" + "honey,f/1\nlemon,f/2\nsalt,g\n".repeat(4));
        Files.writeString(folder.resolve("names.csv"), "tag,name\nf,Food\nf/1,Taste\nf/2,Taste\n");
        mlfs("train @rows.csv --text text --label-list tags --path-separator / --learner logistic -k all"
                + " --vocabulary @names.csv --model @m.mlfs");

        Tagger tagger = Tagger.load(folder.resolve("m.mlfs"));

        assertThat(tagger.names()).isEqualTo(Map.of("f", "Food", "f/1", "Taste (f/1)", "f/2", "Taste (f/2)", "g", "g"));
        assertThat(tagger.mostSpecific(List.of("f", "f/2", "g"))).containsExactly("f/2", "g");
    }

    /** Writes them as rows.jsonl. */
    private List<Map<String, Object>> rows() throws IOException {
        Random random = new Random(1);
        List<Map<String, Object>> rows = new ArrayList<>();
        for (int count = 0; count < 120; count++) {
            Map<String, Object> row = new LinkedHashMap<>();
            String text = WORDS.get(random.nextInt(5)) + " " + WORDS.get(random.nextInt(5));
            double size = random.nextGaussian();
            String colour = List.of("red", "green", "blue").get(random.nextInt(3));
            row.put("text", text);
            row.put("size", count % 9 == 0 ? null : size);
            row.put("colour", colour);
            row.put(
                    "tags",
                    Stream.of(text.contains("honey") ? "sweet" : "", size > 0 || colour.equals("red") ? "big" : "")
                            .filter(tag -> !tag.isEmpty())
                            .toList());
            rows.add(row);
        }
        Files.write(
                folder.resolve("rows.jsonl"),
                rows.stream().map(row -> JSON.valueToTree(row).toString()).toList());
        return rows;
    }

    @ParameterizedTest
    @ValueSource(strings = {"--budget 5", "--learner j48 -k all"})
    void threadsGetWhatPredictGives(String options) throws IOException {
        List<Map<String, Object>> rows = rows();
        mlfs("train @rows.jsonl --text text --label-list tags --model @m.mlfs " + options);
        List<JsonNode> said = new ArrayList<>();
        for (String line : mlfs("predict @rows.jsonl --model @m.mlfs --format json --probabilities")
                .lines()
                .toList()) {
            said.add(JSON.readTree(line));
        }
        Tagger tagger = Tagger.load(folder.resolve("m.mlfs"));

        assertThat(rows.parallelStream().map(row -> JSON.<JsonNode>valueToTree(tagger.tags(row))))
                .containsExactlyElementsOf(
                        said.stream().map(line -> line.get("tags")).toList());
        assertThat(tagger.answer(rows.get(1)).scores().get("big"))
                .isEqualTo(said.get(1).at("/probabilities/big").asDouble());
        assertThatThrownBy(() -> tagger.tags("honey"))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining("a text alone is not enough");
        assertThatThrownBy(() -> tagger.tags(Map.of("text", "honey", "colour", "red")))
                .hasMessageContaining("lacks the column 'size'");
    }

    @Test
    void tagsATextAndSaysWhichModelItIs() throws IOException {
        rows();
        JsonNode trained = JSON.readTree(mlfs(
                "train @rows.jsonl --text text --ignore size,colour --label-list tags --model @m.mlfs --format json"));
        Tagger tagger = Tagger.load(folder.resolve("m.mlfs"));

        assertThat(tagger.identifier()).isEqualTo(trained.get("identifier").asText());
        assertThat(tagger.estimate().orElseThrow().value())
                .isEqualTo(trained.at("/estimate/value").asDouble());
        assertThat(tagger.columns()).containsExactly("text");
        assertThat(tagger.tags("HO\u00adNEY")).contains("sweet");
        assertThat(tagger.tags((String) null)).isEmpty();
        assertThat(tagger.answer("øø").baseRatesOnly()).isTrue();
        assertThat(tagger.answer("honey").baseRatesOnly()).isFalse();
        assertThatThrownBy(() -> tagger.tags("a".repeat(Tagger.LONGEST_TEXT + 1)))
                .hasMessageContaining("2000000 characters");
    }
}
