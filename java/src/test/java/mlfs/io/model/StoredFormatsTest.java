package mlfs.io.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import mlfs.common.Job;
import mlfs.data.Dataset;
import mlfs.io.DataFiles;
import mlfs.learning.Model;
import mlfs.options.StoredOptions;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Files as each format was first written, on generated data, with what each model predicted before it was saved. Users
 * hold such files, so never write these again: if one fails, mend the reader.
 */
class StoredFormatsTest {
    /** The confidences, by label and row, for the rows of a file. */
    record Expected(String rows, double[][] confidences) {}

    static Path folder(int format) {
        return Path.of("java/src/test/resources/mlfs/io/model/format-" + format);
    }

    static List<Path> fixtures() throws IOException {
        List<Path> fixtures = new ArrayList<>();
        for (int format = 1; format <= Manifest.FORMAT && Files.isDirectory(folder(format)); format++) {
            try (Stream<Path> files = Files.list(folder(format))) {
                files.filter(file -> file.toString().endsWith(".mlfs")).sorted().forEach(fixtures::add);
            }
        }
        return fixtures;
    }

    @ParameterizedTest
    @MethodSource("fixtures")
    void opensWithoutTrustAndPredictsAsItDidAlsoWhenSavedAgain(Path file) throws IOException {
        Path answers = Path.of(file.toString().replace(".mlfs", ".json"));
        Expected expected = Archive.JSON.readValue(answers.toFile(), Expected.class);

        Model model = ModelFile.load(file, false);

        Dataset rows = DataFiles.readAs(
                List.of(file.resolveSibling(expected.rows())),
                StoredOptions.of(model),
                model.schema(),
                model.usedFeatures(),
                Job.silent());
        double[][] confidences = Models.confidences(model, rows);
        assertThat(confidences).hasSameDimensionsAs(expected.confidences());
        for (int label = 0; label < confidences.length; label++) {
            assertThat(confidences[label]).containsExactly(expected.confidences()[label], within(1e-12));
        }
        assertThat(Models.confidences(ModelFile.fromBytes(ModelFile.toBytes(model), false), rows))
                .isDeepEqualTo(confidences);
    }
}
