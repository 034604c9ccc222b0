package mlfs.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import mlfs.PublicData;
import mlfs.data.Dataset;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PublicFilesTest extends ReadingTest {
    private Dataset readPublic(String folder, String glob, String... options) throws IOException {
        List<Path> files = new ArrayList<>();
        try (DirectoryStream<Path> found = Files.newDirectoryStream(PublicData.path(folder), glob)) {
            found.forEach(files::add);
        }
        return read(files.stream().sorted().toList(), options);
    }

    /** The shapes and cardinalities that the datasets' authors and the paper publish. */
    @ParameterizedTest
    @CsvSource(textBlock = """
            flat/Arts1,       *.gz,          7484,  23146, 26,  1.654
            flat/Business1,   *.gz,          11214, 21924, 30,  1.599
            flat/Health1,     *.gz,          9205,  30605, 32,  1.644
            flat/Science1,    *.gz,          6428,  37187, 40,  1.450
            flat/bibtex,      *-t*.arff,     7395,  1836,  159, 2.402
            flat/birds,       *.arff,        645,   260,   19,  1.014
            flat/cal500,      *.arff,        502,   68,    174, 26.044
            flat/corel5k,     *.arff,        5000,  499,   374, 3.522
            flat/delicious,   *.arff,        16105, 500,   983, 19.020
            flat/emotions,    *-t*.arff,     593,   72,    6,   1.868
            flat/enron,       enron.arff,    1702,  1001,  53,  3.378
            flat/flags,       flags.arff,    194,   19,    7,   3.392
            flat/genbase,     *.arff,        662,   1185,  27,  1.252
            flat/imdb,        *.bz2,         120919,1001,  28,  2.000
            flat/medical,     *-t*.arff,     978,   1449,  45,  1.245
            flat/meka_music,  Music.arff,    592,   71,    6,   1.870
            flat/rcv1subset1, *.gz,          6000,  47236, 101, 2.880
            flat/scene,       *.arff,        2407,  294,   6,   1.074
            flat/slashdot,    *.arff,        3782,  1079,  22,  1.181
            flat/yeast,       *.arff,        2417,  103,   14,  4.237
            other-formats,    yeast_*,       2417,  103,   14,  4.237
            other-formats,    bibtex_xc*,    2515,  1836,  159,
            hierarchical/ImCLEF07A,     *,   11006, 80,    96,  3.000
            hierarchical/cellcycle_FUN, *,   3757,  77,    499,
            hierarchical/church_FUN,    *,   3755,  27,    499,
            hierarchical/derisi_FUN,    *,   3725,  63,    499,
            hierarchical/eisen_FUN,     *,   2424,  79,    461,
            hierarchical/enron_corr,    *,   1648,  1001,  56,
            hierarchical/gasch2_FUN,    *,   3779,  52,    499,
            hierarchical/pheno_FUN,     *,   1591,  69,    455,
            hierarchical/pheno_GO,      *,   1586,  69,    3127,
            """)
    void hasThePublishedShape(String folder, String glob, int rows, int features, int labels, Double cardinality)
            throws IOException {
        Dataset data = readPublic(folder, glob);
        assertThat(List.of(data.rowCount(), data.featureCount(), data.labelCount()))
                .containsExactly(rows, features, labels);
        if (cardinality != null) {
            double positives = data.labels().stream()
                    .mapToInt(label -> label.presentRows().length)
                    .sum();
            assertThat(positives / rows).isCloseTo(cardinality, within(0.001));
        }
    }

    @Test
    void emotionsIsTheSameAsCsvAndAsArff() throws IOException {
        assertThat(rows(readPublic("other-formats", "emotions.csv", "labels=-6")))
                .isEqualTo(rows(readPublic("flat/emotions", "emotions.arff")));
    }

    @Test
    void followingTheNoticeOnTheFilmTableLeavesOnlyWords() throws IOException {
        List<String> options = new ArrayList<>(List.of("label-list=Genre", "text=Description"));
        readPublic("other-formats", "IMDB*", options.toArray(String[]::new));
        String[] flags = notices.get(notices.size() - 1).replace("\"", "").split(" --ignore ");
        List.of(flags).subList(1, flags.length).forEach(column -> options.add("ignore=" + column));

        Dataset data = readPublic("other-formats", "IMDB*", options.toArray(String[]::new));
        assertThat(List.of(data.rowCount(), data.labelCount())).containsExactly(1000, 20);
        assertThat(features(data)).allMatch(name -> name.startsWith("Description:"));
    }
}
