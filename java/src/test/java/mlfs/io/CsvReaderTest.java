package mlfs.io;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import mlfs.data.Dataset;
import org.junit.jupiter.api.Test;

class CsvReaderTest extends ReadingTest {
    private static final String CLEAN = """
            weight,ripe,colour,sweet,sour
            1.5,1,red,1,0
            -0.25,0,green,0,1
            NA,1,red,1,?
            12.5,,green,0,0
            """;

    @Test
    void infersTypesAndSortsValues() {
        Dataset data = read("d.csv", CLEAN, "labels=sour,sweet");
        assertThat(features(data)).containsExactly("weight", "ripe[0, 1]", "colour[green, red]");
        assertThat(rows(data)).containsExactly("1.5 1 red|10", "-0.25 0 green|01", "? 1 red|1?", "12.5 ? green|00");
        assertThat(notices).isEmpty();
    }

    @Test
    void aFileSavedAnotherWayGivesTheSameDataset() {
        Map<String, UnaryOperator<String>> ways = Map.ofEntries(
                Map.entry("tabs", text -> text.replace(',', '\t')),
                Map.entry("bars", text -> text.replace(',', '|')),
                Map.entry("semicolons", text -> text.replace(',', ';')),
                Map.entry("decimal commas", text -> text.replace(',', ';').replace('.', ',')),
                Map.entry("Excel's hint", text -> "sep=;\n" + text.replace(',', ';')),
                Map.entry("byte-order mark", text -> "\uFEFF" + text),
                Map.entry("CRLF", text -> text.replace("\n", "\r\n")),
                Map.entry("CR", text -> text.replace("\n", "\r")),
                Map.entry("no last line end", String::strip),
                Map.entry("padding", text -> text.replace(",", " ,\u00A0")),
                Map.entry("quotes", text -> text.replaceAll("[^,\n]+", "\"$0\"")),
                Map.entry("empty rows", text -> "\n" + text.replace("\n", "\n\n,,,,\n")),
                Map.entry("trailing separators", text -> text.replace("\n", ",,\n")),
                Map.entry("index column", text -> text.replaceAll("(?m)^(?=.)", "7,")
                        .substring(1)),
                Map.entry("title", text -> "Fruit, 2024\n" + text),
                Map.entry("titles apart", text -> "Fruit\nmade on Monday, at noon, by us\n\n" + text),
                Map.entry("padded title", text -> "Fruit,,,,\n,,,,\n" + text),
                Map.entry("words", text -> text.replace("red,1", "red,TRUE").replace("green,0", "green,No")));
        List<Object> expected = contents(read("d.csv", CLEAN, "labels=sweet,sour"));
        ways.forEach((name, way) -> assertThat(contents(read("d.txt", way.apply(CLEAN), "labels=sweet,sour")))
                .as(name)
                .isEqualTo(expected));
    }

    @Test
    void namesTheCellThatIsWrong() {
        Map.of(
                        "heavy,1,red,1,0", "column 'weight' holds numbers, but this cell is 'heavy'",
                        "\"1,500\",1,red,1,0", "marks between thousands",
                        "1,1,red,maybe,0", "label 'sweet' has the value 'maybe'",
                        "1,1,red,1", "the row has 4 cells, but the header on line 1 has 5",
                        "1,5,1,red,1,0", "the row has 6 cells",
                        "1,1,\"red,1,0", "not closed")
                .forEach((row, fault) ->
                        assertRefused(() -> read("d.csv", CLEAN + "\n" + row, "labels=-2"), "line 7", fault));
    }

    @Test
    void doesNotGuessAtAmbiguousTables() {
        assertRefused(() -> read("d.csv", "a;b;y\n1,5;1.234;1", "labels=y"), "mixed", "'1,5'", "'1.234'");
        assertRefused(() -> read("d.csv", "a,y\n$5,1\n$5,0", "labels=y"), "'$5'", "plain numbers");
        assertRefused(() -> read("d.csv", "0.5,1,0\n0.7,0,1", "labels=-2"), "expected a header");
        assertRefused(() -> read("d.csv", "a,y,y\n1,0,0", "labels=y"), "two columns are named 'y'");
        assertRefused(() -> read("d.csv", "\n\n", "labels=y"), "is empty");
        read("d.tsv", "a\ty\n1,234\t1", "labels=y");
        assertThat(notices).singleElement().asString().contains("'1,234'", "thousands");
        read("d.csv", "a;b;y\n1.234;red;1\n5;Red.;0\n6;red;0", "labels=y");
        assertThat(String.join(" ", notices)).contains("'1.234'", "'Red.', 'red'");
    }

    @Test
    void takesQuotesInTabSeparatedTextAsTheyStand() {
        Dataset data = read("d.tsv", "say\ty\n\"No\" he said\t1\n\"so\t0", "labels=y", "id=say", "text=say");
        assertThat(data.asides().get("say")).containsExactly("\"No\" he said", "\"so");
    }

    @Test
    void splitsTagsAndPaths() {
        String text = "x,tags\n1,\"b, a/c\"\n2,a / d;b|b\n3,\n4,?\n5,\"['b', 'a/c']\"";
        Dataset flat = read("d.csv", text, "label-list=tags");
        assertThat(flat.hierarchy().names()).containsExactly("a / d", "a/c", "b");
        assertThat(rows(flat)).containsExactly("1|011", "2|101", "3|000", "4|???", "5|011");

        Dataset tree = read("d.csv", text, "label-list=tags", "path-separator=/");
        assertThat(tree.hierarchy().names()).containsExactly("a", "a/c", "a/d", "b");
        assertThat(tree.hierarchy().parentsByChild()).isEqualTo(Map.of("a/c", List.of("a"), "a/d", List.of("a")));
        assertThat(rows(tree)).startsWith("1|1101", "2|1011");

        Dataset spaced = read("d.csv", "x,tags\n1,c;d  e", "label-list=tags", "tag-separator= ");
        assertThat(spaced.hierarchy().names()).containsExactly("c;d", "e");
    }

    @Test
    void putsTagsInTheHierarchyOfAnXml() {
        String labels = "labels=" + write("t.xml", "<labels><label name='a'><label name='b'/></label></labels>");
        assertThat(rows(read("d.csv", "x,t\n2,b", "label-list=t", labels, "add-ancestors=true")))
                .containsExactly("2|11");
        assertRefused(() -> read("d.csv", "x,t\n2,a\n3,c", "label-list=t", labels), "data row 2", "'c'");
    }

    @Test
    void turnsTextIntoSortedUnicodeWords() {
        String text = "say,y\n\"Über cafe\u0301,\nüber!\",1\nहिन्दी CAFÉ ❤\uFE0F,0\n,0";
        Dataset data = read("d.csv", text, "labels=y", "text=say");
        assertThat(features(data)).containsExactly("say:café[0, 1]", "say:über[0, 1]", "say:हिन्दी[0, 1]");
        assertThat(rows(data)).containsExactly("1 1 0|1", "1 0 1|0", "0 0 0|0");
        assertThat(features(read("d.csv", "say,y\nb a,1", "labels=y", "text=say", "ngrams=2")))
                .containsExactly("say:a[0, 1]", "say:b[0, 1]", "say:b a[0, 1]");
    }

    @Test
    void noticesNameTheFlagsToAdd() {
        String text = IntStream.range(0, 30)
                .mapToObj(row -> row + ",film " + row + ",a plot," + row % 3 + "," + (row == 0 ? "Drama" : "drama"))
                .collect(Collectors.joining("\n", "Rank,Title,Plot,Run time,Genre\n", ""));
        read("d.csv", text, "label-list=Genre", "text=Plot");
        assertThat(notices)
                .satisfiesExactly(
                        notice -> assertThat(notice).endsWith("--text Title"),
                        notice -> assertThat(notice).contains("counts the rows").endsWith("--type Rank=number"),
                        notice -> assertThat(notice).endsWith("add --ignore \"Run time\""),
                        notice -> assertThat(notice).contains("letter case", "'Drama', 'drama'"));
    }

    @Test
    void refusesOptionsThatClash() {
        assertRefused(() -> read("d.csv", CLEAN, "labels=-2", "text=sweet"), "'sweet'", "give them away");
        assertRefused(() -> read("d.csv", CLEAN, "labels=-2", "text=colour", "ignore=colour"), "both");
        assertRefused(() -> read("d.csv", CLEAN, "labels=-2", "label-list=colour"), "Give one of them");
        assertRefused(() -> read("d.csv", CLEAN, "labels=-2", "ngrams=2"), "Give --text");
        assertRefused(() -> read("d.csv", CLEAN, "labels=-2", "ignore=color"), "Did you mean 'colour'?");
        assertRefused(() -> read("d.ttl.gz", ""), "mlfs convert");
    }

    @Test
    void readsEveryCollectionThatPandasSaves() {
        String text = "x,tags\n1,['a' 'b c']\n2,\"{'b c', 'a'}\"\n3,\"('a',)\"\n4,set()\n5,()\n6,[]\n7,(new)";
        Dataset data = read("d.csv", text, "label-list=tags");
        assertThat(data.hierarchy().names()).containsExactly("(new)", "a", "b c");
        assertThat(rows(data)).containsExactly("1|011", "2|011", "3|010", "4|000", "5|000", "6|000", "7|100");
    }
}
