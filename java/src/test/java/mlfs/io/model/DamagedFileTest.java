package mlfs.io.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.DoubleStream;
import mlfs.common.InputException;
import mlfs.learning.Model;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DamagedFileTest {
    private static final byte[] LINEAR = Models.file("learner=logistic");

    static void assertRefused(byte[] file, String... causes) {
        assertThatThrownBy(() -> ModelFile.fromBytes(file, false))
                .isInstanceOf(InputException.class)
                .hasMessageContainingAll(causes);
    }

    private static byte[] withValue(byte[] file, String entry, String pointer, String json) throws IOException {
        JsonPointer place = JsonPointer.compile(pointer);
        JsonNode value = Archive.JSON.readTree(json);
        return Models.edited(file, entry, root -> {
            if (root.at(place.head()) instanceof ArrayNode array) {
                array.set(place.last().getMatchingIndex(), value);
            } else {
                ((ObjectNode) root.at(place.head())).set(place.last().getMatchingProperty(), value);
            }
        });
    }

    /** The file with the unpacked size that the zip's directory declares for the entries of a prefix. */
    private static byte[] declaring(String prefix, int size) {
        ByteBuffer file = ByteBuffer.wrap(LINEAR.clone()).order(ByteOrder.LITTLE_ENDIAN);
        String text = new String(LINEAR, StandardCharsets.ISO_8859_1);
        for (int at = text.indexOf("PK\1\2"); at >= 0; at = text.indexOf("PK\1\2", at + 1)) {
            if (text.startsWith(prefix, at + 46)) {
                file.putInt(at + 24, size);
            }
        }
        return file.array();
    }

    @Test
    void aTruncatedFileIsRefusedWhereverItEnds() {
        for (int length = LINEAR.length - 1; length >= 0; length -= 37) {
            assertRefused(Arrays.copyOf(LINEAR, length), "truncated");
        }
    }

    @Test
    void anErrorNamesTheFile(@TempDir Path folder) throws IOException {
        Path text = Files.writeString(folder.resolve("data.arff"), "@relation r");
        Path zip = Files.write(folder.resolve("other.zip"), Models.zip(Map.of("a.txt", new byte[1])));

        assertThatThrownBy(() -> ModelFile.load(text, false)).hasMessageContainingAll("data.arff", "no model file");
        assertThatThrownBy(() -> ModelFile.load(zip, false)).hasMessageContainingAll("other.zip", "no manifest.json");
        assertThatThrownBy(() -> ModelFile.load(folder, false)).hasMessageContaining("not a file");
        assertThatThrownBy(() -> ModelFile.load(folder.resolve("absent"), false))
                .hasMessageContainingAll("absent", "no such file");
    }

    @Test
    void aNewerFormatIsNamedWhateverElseHasChanged() throws IOException {
        byte[] manifest = "{\"columns\": 7, \"format\": 4}".getBytes(StandardCharsets.UTF_8);

        assertRefused(Models.zip(Map.of(Archive.MANIFEST, manifest)), "format 4", "newer", "Upgrade");
    }

    @Test
    void anEditedAddedOrLostEntryIsRefused() throws IOException {
        Map<String, byte[]> entries = Models.entries(LINEAR);
        byte[] node = entries.put("nodes/sizes.i32", entries.get("nodes/widths.i32"));
        assertRefused(Models.zip(entries), "altered", "nodes/sizes.i32 does not match its checksum");
        entries.remove("nodes/sizes.i32");
        assertRefused(Models.zip(entries), "nodes/sizes.i32 is missing");
        entries.put("nodes/sizes.i32", node);
        assertThat(ModelFile.toBytes(ModelFile.fromBytes(Models.zip(entries), false)))
                .isEqualTo(LINEAR);
        entries.put("extra", node);
        assertRefused(Models.zip(entries), "extra does not match");
    }

    @Test
    void aFlippedBitIsRefusedOrChangesNothing() {
        Random random = new Random(1);
        int refused = 0;
        for (int trial = 0; trial < 300; trial++) {
            byte[] file = LINEAR.clone();
            file[random.nextInt(file.length)] ^= (byte) (1 << random.nextInt(8));
            try {
                assertThat(ModelFile.toBytes(ModelFile.fromBytes(file, false))).isEqualTo(LINEAR);
            } catch (InputException e) {
                refused++;
            }
        }
        // The other bits are in the zip's own headers, such as its dates.
        assertThat(refused).isGreaterThan(150);
    }

    @Test
    void anOversizedFileIsRefusedBeforeItIsUnpacked() {
        assertRefused(declaring("manifest", 300 << 20), "manifest.json is too large", "256 MiB");
        assertRefused(declaring("nodes/sizes", 2000 << 20), "nodes/sizes.i32 is too large", "1,024 MiB");
        assertRefused(declaring("nodes", 1024 << 20), "too large", "4,096 MiB");
        assertRefused(declaring("nodes/sizes", 10), "larger than the zip declares");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            learner=logistic | manifest.json | /format | 0 | no format 0
            learner=logistic | manifest.json | /hierarchy/0/parents | [9] | the index 9, but there are 4
            learner=logistic | manifest.json | /hierarchy/0/parents | [0] | cycle
            learner=logistic | manifest.json | /hierarchy/0/name | "red" | same name
            learner=logistic | manifest.json | /scores/nodes | [] | 0 nodes for 4 labels
            learner=logistic | manifest.json | /rule/thresholds/1 | 1.5 | a threshold is 1.5
            learner=logistic | manifest.json | /scores/nodes/1/kind | "script" | unknown kind 'script'
            decide=top:2 | manifest.json | /rule/count | 0 | takes no label
            decide=top:2 | manifest.json | /rule/kind | "dice" | unknown kind 'dice'
            method=chain;k=15 | manifest.json | /scores/chain | [3, 2, 1, 0] | uses a later one
            method=ml-c45 | joint.json | /nodes/0/first_child | 0 | out of place
            method=mlknn | joint.json | /labels_by_row/0 | [1, 1] | a row's label list
            method=adaboost-mh | joint.json | /stumps/0/feature | 5 | the index 5, but there are 5
            scope=global | manifest.json | /scores/global/features/0 | -1 | the global set
            """)
    void numbersThatDoNotFitAreRefusedWithTheirCause(
            String options, String entry, String pointer, String json, String cause) throws IOException {
        assertRefused(withValue(Models.file(options), entry, pointer, json), "damaged", cause);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            learner=logistic | nodes/features.i32 | 12 | the index 12, but there are 12
            learner=logistic | nodes/sizes.i32 | 99999 | shorter than their sizes
            learner=logistic | nodes/sizes.i32 | -1 | shorter than their sizes
            learner=j48 | nodes/sizes.i32 | 4 | left over
            """)
    void soAreArrays(String options, String entry, int first, String cause) throws IOException {
        byte[] file = Models.file(options);
        assertRefused(withInteger(file, entry, 0, first), "damaged", cause);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            logistic | /ranking/features/0 | 999 | the index 999
            logistic | /weights/0 | [] | has 0 numbers
            logistic | /bias | "NaN" | not finite
            j48 | /ranking | {"features": [0], "scores": [1]} | other columns
            """)
    void soAreTheNodesOfFormatOne(String fixture, String pointer, String json, String cause) throws IOException {
        byte[] file = Files.readAllBytes(StoredFormatsTest.folder(1).resolve(fixture + ".mlfs"));
        assertRefused(withValue(file, "nodes/0.json", pointer, json), "damaged", cause);
    }

    private static byte[] withInteger(byte[] file, String entry, int place, int value) throws IOException {
        ByteBuffer array = ByteBuffer.wrap(Models.entries(file).get(entry)).order(ByteOrder.LITTLE_ENDIAN);
        return Models.with(
                file, entry, array.putInt(place * Integer.BYTES, value).array());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "method=chain;k=14",
                "scope=global;decide=metalabeler",
                "method=mlknn",
                "method=ml-c45",
                "method=adaboost-mh"
            })
    void whateverValueIsReplacedAModelThatOpensAlsoPredicts(String options) throws IOException {
        byte[] file = Models.file(options);
        List<String> values = List.of("null", "-1", "0", "2", "99999", "[]", "[0]", "{}", "\"x\"", "\"NaN\"");
        List<String> names = new ArrayList<>(Models.entries(file).keySet());
        names.remove(Archive.CHECKSUMS);
        Map<String, byte[]> entries = Models.entries(file);
        names.removeIf(name -> entries.get(name).length == 0);
        Random random = new Random(1);
        for (int trial = 0; trial < 120; trial++) {
            String entry = random.nextBoolean() ? Archive.MANIFEST : names.get(random.nextInt(names.size()));
            String pointer = entry.endsWith(".json") ? anyPlace(Archive.JSON.readTree(entries.get(entry)), random) : "";
            byte[] altered = pointer.isEmpty()
                    ? withInteger(file, entry, random.nextInt(entries.get(entry).length / 4), random.nextInt(20) - 2)
                    : withValue(file, entry, pointer, values.get(random.nextInt(values.size())));
            Model model;
            try {
                model = ModelFile.fromBytes(altered, false);
            } catch (InputException e) {
                continue;
            }
            if (model.schema().features().equals(Models.DATA.schema().features())) {
                assertThat(Arrays.stream(Models.confidences(model, Models.DATA))
                                .flatMapToDouble(DoubleStream::of)
                                .allMatch(confidence -> confidence >= 0 && confidence <= 1))
                        .as(entry + pointer)
                        .isTrue();
            }
        }
    }

    private static String anyPlace(JsonNode node, Random random) {
        int child = random.nextInt(node.size());
        String step = node.isArray()
                ? "/" + child
                : "/" + List.copyOf(node.properties()).get(child).getKey();
        JsonNode inner = node.at(step);
        return inner.isEmpty() || random.nextInt(5) == 0 ? step : step + anyPlace(inner, random);
    }
}
