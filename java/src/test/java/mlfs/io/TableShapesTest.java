package mlfs.io;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import mlfs.common.Option;
import mlfs.common.Options;
import mlfs.data.Column;
import mlfs.data.Dataset;
import mlfs.data.Schema;
import mlfs.io.table.MemoryTable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Tables whose labels or rows are laid out in another way. */
class TableShapesTest extends ReadingTest {
    /** Reads the table to train on, and checks that it is read alike as rows to test and to predict on. */
    private Dataset readBothWays(String name, String text, String... options) {
        Dataset data = read(name, text, options);
        Schema schema = data.schema();
        Options stored = options(options);
        for (Option<?> option : ReadOptions.OF_ONE_FILE) {
            stored = stored.withAll(option, List.of());
        }
        List<Path> file = List.of(folder.resolve(name));
        assertThat(rows(DataFiles.readAs(file, stored, schema, all(schema), job())))
                .isEqualTo(rows(data));
        assertThat(DataFiles.readUnlabelled(file, stored, schema, all(schema), job())
                        .rowCount())
                .isGreaterThanOrEqualTo(data.rowCount());
        return data;
    }

    @Test
    void aLongTableIsMergedOnRequest() {
        String text = "id,say,tag\np,hi,a\nq,ho,b\np,hi,b\nr,hi,c\nq,ho,?";
        assertThat(read("d.csv", text, "label-list=tag", "text=say", "id=id").rowCount())
                .isEqualTo(5);
        assertThat(notices).anyMatch(notice -> notice.startsWith("2 ids repeat") && notice.endsWith("--merge-rows"));

        Dataset data = readBothWays("d.csv", text, "label-list=tag", "text=say", "id=id", "merge-rows=true");
        assertThat(rows(data)).containsExactly("1 0|110", "0 1|010", "1 0|001");
        assertThat(data.asides().get("id")).containsExactly("p", "q", "r");
        assertThat(rows(read("d.csv", text, "label-list=tag", "text=say", "ignore=id", "merge-rows=true")))
                .containsExactly("1 0|111", "0 1|010");
        assertRefused(
                () -> read("d.csv", text + "\nr,oh,a", "label-list=tag", "text=say", "id=id", "merge-rows=true"),
                "data row 6",
                "'r'",
                "--ignore say");
    }

    @Test
    void tagsMayBeSpreadOverColumns() {
        String text = "w,t1,t2\n5,red,NA\n6,big,red\n7,,big\n8,NA,NA";
        assertRefused(() -> read("d.csv", text, "labels=t1,t2"), "give: if the cells are tags, --label-list t1,t2");
        assertThat(rows(readBothWays("d.csv", text, "label-list=t1,t2")))
                .containsExactly("5|01", "6|11", "7|10", "8|??");
    }

    @Test
    void columnsMayBeLevelsOfAPath() {
        String text = "w,top,sub\n5,rock,AC/DC\n6,rock,misc\n7,pop,misc\n8,pop,\n9,,";
        assertRefused(
                () -> read("d.csv", text, "labels=-2"), "give: if each column is one level", "--label-levels top,sub");
        Dataset data = readBothWays("d.csv", text, "label-levels=top,sub");
        assertThat(data.hierarchy().names()).containsExactly("pop", "pop/misc", "rock", "rock/AC/DC", "rock/misc");
        assertThat(data.hierarchy().parentsByChild()).hasSize(3).containsEntry("rock/AC/DC", List.of("rock"));
        assertThat(rows(data)).containsExactly("5|00110", "6|00101", "7|11000", "8|10000", "9|00000");
        assertRefused(() -> read("d.csv", text, "label-levels=sub,top"), "data row 4", "from the top level down");
    }

    @Test
    void eachValueMayBeALabel() {
        String text = "w,room,bed\n5,nice,nice\n6,poor,\n7,?,poor";
        assertRefused(() -> read("d.csv", text, "labels=-2"), "'nice', 'poor'", "give: to make a label of each value");
        Dataset data = readBothWays("d.csv", text, "label-values=room,bed");
        assertThat(data.hierarchy().names()).containsExactly("room=nice", "room=poor", "bed=nice", "bed=poor");
        assertThat(rows(data)).containsExactly("5|1010", "6|0100", "7|??01");
        assertThat(rows(readAs(data.schema(), "t.csv", "w,room,bed\n5,?,nice", "label-values=room,bed")))
                .containsExactly("5|??10");
    }

    @ParameterizedTest
    @ValueSource(strings = {"hi\t3\nho\t3,4\nhi\t4", "hi,a\nho,a;b\nhi,b"})
    void aTableMayLackItsHeader(String text) {
        assertRefused(() -> read("d.csv", text), "looks like data", "--no-header");
        assertRefused(() -> read("d.csv", text, "label-list=2"), "looks like data", "--no-header");
        assertThat(rows(readBothWays("d.csv", text, "no-header=true", "text=1", "label-list=2")))
                .containsExactly("1 0|10", "0 1|11", "1 0|01");
        assertThat(notices).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "pet cat\npet dog\nwild dog",
                "ROOT\tpet\twild\npet\tcat\tdog\nwild\tdog",
                "child,parent\r\ncat,pet\r\ndog,\"pet\"\r\ndog,wild\r\n",
                "pet\n  cat\n  dog\nwild\n  dog",
                "pet:\n- cat\n- dog\nwild:\n- dog",
                "pet: cat, dog\nwild: dog",
                " pet cat\n pet dog\nwild dog",
                "root > pet > cat\nroot > pet > dog\nroot > wild > dog",
                "level1,level2,level3\nroot,pet,cat\nroot,pet,dog\nroot,wild,dog",
                "category,parent_category\npet,NULL\ncat,pet\ndog,pet\ndog,wild",
                "source,target\npet,cat\npet,dog\nwild,dog",
                "{\"pet\": [\"cat\", \"dog\"], \"wild\": {\"dog\": {}}}",
                "# made by hand\npet -> cat\npet -> dog\n\nwild -> dog"
            })
    void aHierarchyMayBeATextFile(String lines) {
        Path tree = write(lines.startsWith("{") ? "tree.json" : "tree.txt", lines);
        String labels = "labels=" + tree;
        Dataset data = readBothWays("d.csv", "w,t\n5,cat\n6,dog", "label-list=t", labels, "add-ancestors=true");
        assertThat(data.hierarchy().names()).containsExactlyInAnyOrder("pet", "wild", "cat", "dog");
        assertThat(data.hierarchy().parentsByChild())
                .isEqualTo(Map.of("cat", List.of("pet"), "dog", List.of("pet", "wild")));
        assertThat(data.labels().stream().mapToInt(Column::size).sum()).isEqualTo(5);
        assertThat(DataFiles.dependencies(List.of(folder.resolve("d.csv")), options("label-list=t", labels)))
                .contains(tree);
        assertThat(notices).isEmpty();
    }

    @Test
    void aHierarchyThatMayBeUpsideDownIsPointedOut() {
        read("d.csv", "w,t\n5,cat", "label-list=t", "labels=" + write("tree.txt", "cat pet\ndog pet"));
        assertThat(notices).hasSize(2).first().asString().contains("parent first");
        assertThat(notices.get(1)).contains("no row has: 'pet', 'dog'");
    }

    @Test
    void aListOfPathsIsAHierarchy() {
        String labels = "labels=" + write("paths.txt", "pet/cat\npet/dog");
        Dataset data = read("d.csv", "w,t\n5,pet/cat\n6,pet/dog", "label-list=t", "path-separator=/", labels);
        assertThat(data.hierarchy().parentsByChild()).containsOnlyKeys("pet/cat", "pet/dog");
    }

    @Test
    void aLongTableIsPointedOutThoughItsRowsDiffer() {
        read("d.csv", "n,say,tag\n1,hi,a\n2,hi,b\n5,ho,b\n6,ho,a", "label-list=tag", "text=say");
        assertThat(notices).anyMatch(notice -> notice.contains("--ignore for") && notice.endsWith("--merge-rows"));
        String merged = "id,say,tag\np,hi,a\n,,b\nq,ho,b\n,,a";
        assertRefused(
                () -> read("d.csv", merged, "label-list=tag", "text=say", "id=id", "merge-rows=true"),
                "data row 2",
                "id is empty");
        assertThat(notices).last().asString().contains("2 rows with a tag but no text");
    }

    @Test
    void columnsOfZerosAndOnesAreNoTags() {
        read("d.csv", "w,cat,dog\n5,1,0\n6,0,0\n7,0,1", "label-list=cat,dog");
        assertThat(notices).singleElement().asString().contains("--unknown-label 0", "--labels if each column");
    }

    @Test
    void fastTextMayKeepTheMarksOfATable() {
        for (String text : List.of(
                "__label__a,__label__b hi\n__label__b, ho",
                "__label__a__label__b hi\n__label__b ho",
                "\"__label__a __label__b\" \"hi\"\n__label__b ho")) {
            assertThat(rows(read("d.txt", text))).containsExactly("1 0|11", "0 1|01");
        }
        assertThat(rows(read("d.csv", "__label__a __label__b,hi\n__label__b,ho")))
                .containsExactly("1 0|11", "0 1|01");
        assertThat(notices).isEmpty();
    }

    @Test
    void aTableInOneJsonObjectIsPointedOut() {
        assertRefused(
                () -> read("d.json", "{\"version\": 1, \"data\": [{\"tags\": \"a\"}]}", "label-list=tags"),
                "one JSON object",
                "records");
    }

    @Test
    void aStrayQuoteFarIntoTabSeparatedTextLosesNoRow() {
        for (String stray : List.of("\"open\ta", "\"one\" two\ta", "\"open\ta\nplain\ta\nten inches 10\"\ta")) {
            String rows = "\"a whole\ncell\"\ta\n" + "some words\tb\n".repeat(9000) + stray + "\nlast\tb";
            Dataset data = read("d.tsv", "say\tt\n" + rows, "label-list=t", "id=say", "text=say");
            List<String> texts = data.asides().get("say");
            assertThat(texts)
                    .hasSize(9002 + (int) stray.lines().count())
                    .startsWith("a whole\ncell")
                    .endsWith("last");
            assertThat(texts.get(9001)).isEqualTo(stray.split("\t")[0]);
        }
        assertThat(notices)
                .filteredOn(notice -> notice.contains("line 9004 has a quote"))
                .hasSize(3);
        read("d.csv", "say,t\n" + "x,a\n".repeat(50) + "\"x,a\nx,a\nx,a\nx\",a", "label-list=t", "text=say");
        assertThat(notices).anyMatch(notice -> notice.contains("runs over 4 lines"));
    }

    @Test
    void jsonLinesAreRows() {
        String text = """
                {"say": "hi", "n": 2.50, "tags": ["a, b", "c"]}
                {"tags": [], "say": "ho", "n": NaN, "late": true}

                {"say": null, "n": 1, "tags": null, "late": true}
                """;
        Dataset data = readBothWays("d.jsonl", text, "label-list=tags", "text=say");
        assertThat(data.hierarchy().names()).containsExactly("a, b", "c");
        assertThat(rows(data)).containsExactly("1 0 2.5 ?|11", "0 1 ? 1|00", "0 0 1 1|??");
        String array = "[" + text.strip().replaceAll("}\\s+", "},") + "]";
        assertThat(rows(read("d.txt", array, "label-list=tags", "text=say"))).isEqualTo(rows(data));
        assertRefused(() -> read("d.jsonl", text + "{\"say\": ", "label-list=tags"), "line 5", "broken JSON");
        assertRefused(() -> read("d.jsonl", text + "[1]", "label-list=tags"), "line 5", "in place of an object");
    }

    @Test
    void fastTextNeedsNoOption() {
        Dataset data = readBothWays("d.train", "__label__1 __label__0 hi\n\nho __label__1\nhi ho");
        assertThat(features(data)).containsExactly("text:hi[0, 1]", "text:ho[0, 1]");
        assertThat(rows(data)).containsExactly("1 0|11", "0 1|01", "1 1|00");
        assertThat(rows(readAs(data.schema(), "new.txt", "hi, \"ho\n\nho")))
                .containsExactly("1 1|??", "0 0|??", "0 1|??");
        assertThat(notices).singleElement().asString().contains("each line is read as one text");
        assertThat(rows(readAs(data.schema(), "new.txt", "text\nho"))).containsExactly("0 1|??");
        assertThat(rows(readAs(data.schema(), "new.csv", "text\nho", "input-format=text")))
                .hasSize(2);
    }

    @Test
    void aTableInMemoryIsReadAsItsCsv() {
        MemoryTable table = new MemoryTable("frame", 2)
                .addTexts("say", new String[] {"hi", null})
                .addNumbers("n", Column.of(2.5, Double.NaN))
                .addNumbers("cat", Column.of(1, Double.NaN))
                .addNumbers("dog", Column.of(Double.NaN, 1))
                .labelsLast(2);
        Dataset data = DataFiles.read(table, options("text=say"), job());
        assertThat(contents(data))
                .isEqualTo(contents(read("d.csv", "say,n,cat,dog\nhi,2.5,1,\n,,,1", "labels=-2", "text=say")));
        assertThat(rows(DataFiles.readAs(table, options(), data.schema(), all(data.schema()), true, job())))
                .isEqualTo(rows(data));
        assertRefused(() -> read("d.mat", "MATLAB"), "MATLAB file", "mlfs convert");
    }
}
