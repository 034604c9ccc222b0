package mlfs.io;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.OutputStream;
import java.io.StringReader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.zip.GZIPOutputStream;
import mlfs.common.Job;
import mlfs.data.Dataset;
import mlfs.data.Hierarchy;
import mlfs.data.WekaView;
import mlfs.io.source.Decimal;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import weka.core.Instances;

class ArffReaderTest extends ReadingTest {
    private static final String HEADER = """
            @relation 'r: -C -1'
            @attribute x numeric
            @attribute colour {red,green}
            @attribute y {0,1}
            @data
            """;

    @Test
    void agreesWithWekaOnRandomFiles() throws IOException {
        for (int seed = 0; seed < 300; seed++) {
            String text = new RandomArff(new Random(seed)).text();
            Dataset expected = WekaView.toDataset(
                    new Instances(new StringReader(text)), Hierarchy.flat(List.of("y")), Job.silent());
            assertThat(contents(read("a.arff", text, "labels=y"))).as(text).isEqualTo(contents(expected));
        }
    }

    @Test
    void readsNumbersToTheSameDoubleAsJava() {
        Random random = new Random(1);
        for (int i = 0; i < 50_000; i++) {
            String digits = Long.toString(random.nextLong() >>> random.nextInt(1, 64));
            int point = random.nextInt(digits.length() + 1);
            String text = (i % 2 == 0 ? "-" : "") + digits.substring(0, point) + "." + digits.substring(point);
            assertThat(Decimal.parse(text.toCharArray(), 0, text.length())).isEqualTo(Double.parseDouble(text));
        }
    }

    @Test
    void readsALabelFromItsTextAndAnOmittedCellAsTheFirstValue() {
        Dataset data = read("a.arff", """
                @relation 'r: -C 3'
                @attribute reversed {1,0}
                @attribute words {YES,no}
                @attribute number numeric
                @attribute colour {red,green}
                @data
                {}
                {0 0,1 no,2 1.0,3 green}
                ?,?,?,?
                """);
        assertThat(rows(data)).containsExactly("red|110", "green|001", "?|???");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            1,red              | has 2 values, but the header declares 3
            1,red,0,1          | goes on with '1'
            1,5,red,0          | 'colour' has the value '5'
            1,grene,0          | Did you mean 'green'?
            one,red,0          | 'x' must be a finite number, but is 'one'
            Infinity,red,0     | must be a finite number
            1,red,2            | 'y' has the value '2'
            {2 1,0 1}          | index 0 comes after 2
            {2 1,2 1}          | index 2 comes after 2
            {3 1}              | beyond the last attribute
            {99999999999 1}    | beyond the last attribute
            {0 1               | a closing }
            {0}                | expected a value of 'x'
            1,red,0,{-1}       | weight
            1,red,0,{heavy}    | weight
            """)
    void namesTheRowAndTheFault(String row, String fault) {
        assertRefused(() -> read("a.arff", HEADER + "1,red,0\n\n" + row), "a.arff, data row 2 (line 8)", fault);
    }

    @Test
    void refusesABrokenHeader() {
        assertRefused(() -> read("a.arff", ""), "ends before @data");
        assertRefused(() -> read("a.arff", "x,y\n1,0"), "line 1", "expected @relation");
        assertRefused(() -> read("a.arff", HEADER.replace("x numeric", "x y numeric")), "line 2", "needs a type");
        assertRefused(() -> read("a.arff", HEADER.replace("green}", "green")), "line 3", "closing }");
        assertRefused(() -> read("a.arff", HEADER.replace("green", "red")), "'red' twice");
        assertRefused(() -> read("a.arff", HEADER.replace("colour", "y")), "'y' more than once");
        assertRefused(() -> read("a.arff", HEADER), "has 0 rows");
    }

    @Test
    void readsDatesAndLeavesOutStringsUnlessTheyAreGivenARole() {
        String text = """
                @relation 'r: -C -1'
                @attribute name string
                @attribute day date yyyy-MM-dd
                @attribute serial numeric
                @attribute x numeric
                @attribute y {0,1}
                @data
                'Red jar',2020-01-31,12345678901234567891,2,1
                {0 jar,1 2020-02-01}
                """;
        assertThat(features(read("a.arff", text))).containsExactly("day", "serial", "x");
        assertThat(read("a.arff", text).features().get(0).values()).containsExactly(18_292, 18_293);
        assertRefused(() -> read("a.arff", text.replace("02-01", "02-31")), "data row 2", "yyyy-MM-dd");
        assertThat(notices).anyMatch(notice -> notice.contains("--text name"));

        Dataset data = read("a.arff", text, "text=name", "id=serial", "groups=DAY");
        assertThat(features(data)).containsExactly("name:jar[0, 1]", "name:red[0, 1]", "x");
        assertThat(data.asides().get("serial")).containsExactly("12345678901234567891", "0");
        assertThat(data.asides().get("DAY")).containsExactly("2020-01-31", "2020-02-01");
    }

    @Test
    void joinsFilesByColumnAndValueName() {
        Path first = write("a.arff", HEADER + "1,green,0");
        Path second = write("b.arff", """
                @relation other
                @attribute y {1,0}
                @attribute colour {blue,green}
                @attribute x real
                @data
                {2 2},{3}
                """);
        Dataset data = read(List.of(first, second));
        assertThat(rows(data)).containsExactly("1 green|0", "2 blue|1");
        assertThat(data.weights()).containsExactly(1, 3);

        Path other = write("c.arff", HEADER.replace("colour", "color") + "1,red,0");
        assertRefused(() -> read(List.of(first, other)), "'colour'", "not in", "c.arff");
        Path badLabel = write("d.arff", HEADER.replace("{0,1}", "{0,1,2}") + "1,red,2");
        assertRefused(() -> read(List.of(first, badLabel)), "d.arff, data row 1", "'2'");
        assertRefused(() -> read(List.of(first, write("e.csv", "x,y\n1,0"))), "the same format");
        assertRefused(() -> read(List.of(first, folder.resolve("f.arff"))), "f.arff does not exist");
    }

    @Test
    void unpacksByNameAndRefusesAFileCutShort() throws IOException {
        byte[] bytes = (HEADER + "1,green,1\n").getBytes(StandardCharsets.UTF_8);
        for (String ending : List.of("gz", "bz2")) {
            Path file = folder.resolve("a.arff." + ending);
            try (OutputStream raw = Files.newOutputStream(file);
                    OutputStream out =
                            ending.equals("gz") ? new GZIPOutputStream(raw) : new BZip2CompressorOutputStream(raw)) {
                out.write(bytes);
            }
            assertThat(rows(read(List.of(file)))).containsExactly("1 green|1");
            Files.write(file, Arrays.copyOf(Files.readAllBytes(file), (int) Files.size(file) - 12));
            assertRefused(() -> read(List.of(file)), "Cannot read", "whole");
        }
    }

    @Test
    void decodesOnlyAsItIsTold() throws IOException {
        String text = HEADER.replace("green", "grün") + "1,grün,1";
        Path file = Files.writeString(folder.resolve("a.arff"), text, StandardCharsets.ISO_8859_1);
        assertRefused(() -> read(List.of(file)), "--encoding");
        assertThat(rows(read(List.of(file), "encoding=latin1"))).containsExactly("1 grün|1");
        assertThat(rows(read("b.arff", "\uFEFF" + text))).containsExactly("1 grün|1");
    }

    @Test
    void keepsCountOfLinesAcrossItsBuffer() {
        String rows = "1,red,0\r\n".repeat(100_000);
        assertRefused(() -> read("a.arff", HEADER + rows + "1"), "data row 100001 (line 100006)");
    }
}
