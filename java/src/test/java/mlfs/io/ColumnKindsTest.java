package mlfs.io;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import mlfs.data.Alignment;
import mlfs.data.Dataset;
import mlfs.data.Schema;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What kind a column is found to be, how the user overrules that, and how new rows are read by it. */
class ColumnKindsTest extends ReadingTest {
    /** A table with the column x, a constant feature and a label. The cells repeat until there are enough rows. */
    private static String table(int rows, String... cells) {
        return table("x", rows, row -> cells[row % cells.length]);
    }

    private static String table(String name, int rows, IntFunction<Object> cell) {
        return IntStream.range(0, rows)
                .mapToObj(row -> '"' + cell.apply(row).toString().replace("\"", "\"\"") + "\",5," + row % 2)
                .collect(Collectors.joining("\n", name + ",c,y\n", "\n"));
    }

    private Dataset readColumn(String text, String... options) {
        return read(
                "d.csv",
                text,
                Stream.concat(Stream.of("labels=y"), Stream.of(options)).toArray(String[]::new));
    }

    private static List<String> cells(Dataset data, int count) {
        return rows(data).stream()
                .limit(count)
                .map(row -> row.replaceAll(" 5\\|.*", ""))
                .toList();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '#', quoteCharacter = '`', textBlock = """
            1.5 / NA / -2 / null                        # number   # 1.5 / ? / -2 / ?
            TRUE / false / ?                            # number   # 1 / 0 / ?
            0117 / 4019 / 0 / NA                        # category # 0117 / 4019 / 0 / ?
            NA / EU / APAC / ?                          # category # NA / EU / APAC / ?
            NA / red / None                             # category # ? / red / None
            1970-01-03 / 1970/1/2 12:00 / NaT           # date     # 2 / 1.5 / ?
            1970-01-02T03:00:00+03:00 / 1970-01-01T06:00Z # date   # 1 / 0.25
            13/01/1970 / 01/02/1970                     # date     # 12 / 31
            01/13/1970 6:00 PM / 01/02/1970 12:00 AM    # date     # 12.75 / 1
            02/Jan/70 6:00 PM / February 1, 1970        # date     # 1.75 / 31
            02.01.1970 / 01.02.1970                     # date     # 1 / 31
            01-02-1970 / 02-01-1970                     # category # 01-02-1970 / 02-01-1970
            ['b' 'a'] / ["a, c", null] / [] / NA        # list     # 1 0 1 / 0 1 0 / 0 0 0 / 0 0 0
            [3, 7] / [7.0, 12]                          # list     # 0 1 1 / 1 0 1
            [ 0.5 -1.  ] / [1e-3, NaN] / null           # vector   # 0.5 -1 / 0.001 ? / ? ?
            [1, 1, 0] / [0, 2, 1]                       # vector   # 1 1 0 / 0 2 1
            """)
    void theCellsShowTheKindInShortAndLongTablesAndInNewRows(String given, String kind, String expected) {
        String[] cells = given.split(" / ");
        for (int rows : new int[] {12, 240}) {
            Dataset data = readColumn(table(rows, cells));
            assertThat(data.feature(0).kind()).hasToString(kind);
            assertThat(cells(data, cells.length)).containsExactly(expected.split(" / "));
            assertThat(rows(readAs(data.schema(), "new.csv", table(rows, cells))))
                    .isEqualTo(rows(data));
        }
    }

    @Test
    void numbersBecomeTextAgainWhereALateCellIsNone() {
        Dataset zips = readColumn(table("x", 200, row -> row < 150 ? "94105" : "01001"));
        assertThat(features(zips)).startsWith("x[01001, 94105]");
        assertThat(cells(zips, 200)).startsWith("94105").endsWith("01001");
        assertRefused(
                () -> readColumn(table("x", 200, row -> row == 150 ? "lots" : row / 7.0)), "data row 151", "'lots'");
        Dataset joined =
                read(List.of(write("a.csv", table(200, "94105")), write("b.csv", table(4, "01001"))), "labels=y");
        assertThat(cells(joined, 204)).startsWith("94105").endsWith("01001");
    }

    @Test
    void theUserSaysKindsAndMissingWords() {
        assertThat(features(readColumn(table(240, "1.10", "1.1"), "type=x=category")))
                .startsWith("x[1.1, 1.10]");
        assertThat(cells(readColumn(table(4, "07", "12"), "type=x=number"), 2)).containsExactly("7", "12");
        assertThat(cells(readColumn(table(4, "19700103"), "type=x=date"), 1)).containsExactly("2");
        assertThat(features(readColumn(table(4, "b; a", "c"), "type=x=list"))).startsWith("x:a[0, 1]", "x:b[0, 1]");
        assertThat(features(readColumn(table(4, "3 7", "1 2"), "type=x=vector")))
                .startsWith("x[0]", "x[1]");
        assertThat(readColumn(table(4, "a b"), "type=x=text", "ngrams=2").featureCount())
                .isEqualTo(4);
        assertThat(cells(readColumn(table(6, "NA", "EU"), "missing=NA"), 2)).containsExactly("?", "EU");
        assertThat(cells(readColumn(table(6, "NA", "red", "-"), "missing=-"), 3))
                .containsExactly("?", "red", "?");
        assertThat(cells(readColumn(table(6, "NA", "red", ""), "missing="), 3)).containsExactly("NA", "red", "?");

        String coded = table(240, "2.5", "-999.0", "n.d.", "NA");
        Dataset data = readColumn(coded, "missing=-999,n.d.");
        assertThat(cells(data, 4)).containsExactly("2.5", "?", "?", "?");
        assertThat(rows(readAs(data.schema(), "new.csv", coded))).isEqualTo(rows(data));

        assertRefused(() -> readColumn(table(4, "1"), "type=y=number"), "'y'", "holds labels");
        assertRefused(() -> readColumn(table(4, "1"), "type=x=numbr"), "Did you mean 'number'?");
        assertRefused(() -> readColumn(table(4, "01/02/1970"), "type=x=date"), "year first");
    }

    @Test
    void aCellOfAnotherKindIsNamed() {
        assertRefused(
                () -> readColumn(table("x", 40, row -> row % 4 == 0 ? row : "<5")),
                "--missing \"<5\"",
                "--type x=category");
        assertRefused(() -> readColumn(table(4, "1.5", "2", "-inf")), "data row 3", "finite");
        assertRefused(() -> readColumn(table(4, "[0.5, 1]", "[0.5, Infinity]")), "data row 2", "finite");
        assertRefused(() -> readColumn(table(4, "[0.5, 1]", "[0.5]")), "data row 2", "2 numbers", "--type x=list");
        assertRefused(() -> readColumn(table(4, "2024-01-31", "2024-02-31")), "data row 2", "dates");
        assertRefused(() -> read("d.jsonl", "{\"x\": Infinity, \"y\": 1}", "labels=y"), "data row 1", "finite");
        Schema vectors = readColumn(table(4, "[0.5, 1]")).schema();
        assertRefused(() -> readAs(vectors, "new.csv", table(1, "[0.5, 1, 2]")), "data row 1", "2 numbers");
        Dataset longer = readColumn(table(4, "[0.5, 1, 2]"));
        assertRefused(() -> Alignment.to(vectors, all(vectors), longer, job()), "3 numbers", "trained on 2");
        Schema dates = readColumn(table(4, "2024-01-31")).schema();
        assertRefused(() -> readAs(dates, "new.csv", table(1, "01/02/2024")), "year first");
        assertRefused(() -> readAs(dates, "new.csv", table(1, "1706659200000")), "dates");
    }

    @Test
    void stringsOfJsonKeepTheirType() {
        String rows = "{\"zip\": \"10\", \"r\": \"NA\", \"n\": 1.5, \"y\": 1}\n"
                + "{\"zip\": \"9\", \"r\": \"x\", \"n\": \"NA\", \"y\": 0}\n";
        assertThat(features(read("d.jsonl", rows.repeat(2), "labels=y")))
                .containsExactly("zip[10, 9]", "r[NA, x]", "n");
        assertThat(notices).singleElement().asString().endsWith("--type zip=number");
    }

    @Test
    void anIdIsNoFeatureUnlessItIsGivenAKind() {
        Map<String, IntFunction<Object>> ids = Map.of(
                "sample", row -> 5000 + 4 * row + row % 3,
                "countdown", row -> 59 - row,
                "Unnamed: 0", row -> row * row * row,
                "customerId", row -> row * 7919 % 10_007);
        ids.forEach((name, cell) -> {
            assertThat(features(readColumn(table(name, 60, cell)))).as(name).containsExactly("c");
            assertThat(notices).last().asString().contains(name + "=number");
            assertThat(features(readColumn(table(name, 60, cell), "type=" + name + "=number")))
                    .containsExactly(name, "c");
        });
        String values = IntStream.range(0, 12).mapToObj(row -> "p" + row).collect(Collectors.joining(","));
        String arff = "@relation r\n@attribute p {" + values + "}\n@attribute c numeric\n@attribute y {0,1}\n@data\n"
                + values.replace(",", ",5,1\n") + ",5,0";
        assertThat(features(read("d.arff", arff, "labels=y"))).containsExactly("c");
        assertThat(read("d.arff", arff, "labels=y", "type=p=category").featureCount())
                .isEqualTo(2);
        String libsvm = IntStream.range(1, 40)
                .mapToObj(row -> row % 2 + " 1:" + row + " 2:5\n")
                .collect(Collectors.joining());
        assertThat(features(read("d.svm", libsvm))).containsExactly("f2");
        assertThat(features(read("d.svm", libsvm, "type=f1=number"))).containsExactly("f1", "f2");
    }

    @Test
    void sortedMeasurementsAndDatesAreKept() {
        Map<String, IntFunction<Object>> measured = Map.of(
                "dose", row -> row / 4.0,
                "age", row -> 20 + row / 2,
                "price", row -> 90_000 + 37 * row * row,
                "year", row -> 1950 + row,
                "price_index", row -> row * 7919 % 10_007,
                "opened", row -> LocalDate.of(2024, 1, 1).plusDays(row));
        measured.forEach((name, cell) ->
                assertThat(features(readColumn(table(name, 60, cell)))).containsExactly(name, "c"));
    }

    @Test
    void aLongColumnIsWholeAndFullOnesShareTheirRows() {
        int count = 50_000;
        IntFunction<Double> cell = row -> row < 30_000 ? 1 : row % 5 / 4.0;
        Dataset data = read(
                "d.csv",
                IntStream.range(0, count)
                        .mapToObj(row -> cell.apply(row) + ",2," + (row + 0.5) + ",1")
                        .collect(Collectors.joining("\n", "a,b,c,y\n", "")),
                "labels=y");
        assertThat(data.features().get(0).dense(count))
                .isEqualTo(IntStream.range(0, count).mapToDouble(cell::apply).toArray());
        assertThat(data.features().get(1).rows())
                .hasSize(count)
                .isSameAs(data.features().get(2).rows());
    }
}
