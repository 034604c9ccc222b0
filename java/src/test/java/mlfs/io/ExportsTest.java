package mlfs.io;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import mlfs.data.Dataset;
import mlfs.data.Schema;
import mlfs.io.source.ChunkSize;
import org.junit.jupiter.api.Test;

/** Tables as other tools export them, the options that choose rows, and one answer for each new row. */
class ExportsTest extends ReadingTest {
    private static final String CLEAN = "x,tags\n2,a\n3,b\n";

    private List<String> predicted(Schema schema, String name, String text, String... options) {
        List<String> rows = new ArrayList<>();
        DataFiles.streamUnlabelled(
                List.of(write(name, text)), options(options), schema, all(schema), job(), chunk -> rows(chunk)
                        .forEach(row -> rows.add(row.replaceAll("\\|.*", ""))));
        return rows;
    }

    @Test
    void theUserSaysWhereTheTableIs() {
        Map.of(
                        "made,today\nby,us\n" + CLEAN,
                        "skip-rows=2",
                        CLEAN.replace("tags\n", "tags\nSize,Which?\n"),
                        "skip-rows=2-2",
                        CLEAN.replace(',', '~'),
                        "delimiter=~",
                        CLEAN.replace(',', ' '),
                        "delimiter=space",
                        CLEAN.replace(
                                "tags\n",
                                "tags\n\"Size,\nin cm\",Which?\n\"{\"\"ImportId\"\":1}\",\"{\"\"ImportId\"\":2}\"\n"),
                        "dag=keep")
                .forEach((text, option) -> assertThat(rows(read("d.csv", text, "label-list=tags", option)))
                        .containsExactly("2|10", "3|01"));
        assertRefused(() -> read("d.csv", "x,tags\nSize,Which?\n2,a\n3,b", "label-list=tags"), "--skip-rows 2-2");
        assertRefused(() -> read("d.jsonl", "{\"x\": 1}", "skip-rows=1"), "is for CSV");
    }

    @Test
    void whereKeepsRowsBeforeAnythingIsRead() {
        String text = "x,part,a=b,tags\n2,train,1,a\nbroken,test,1,c\n3,dev,1.0,b\n4,train,0,a\n";
        Dataset train = read("d.csv", text, "label-list=tags", "where=part=train");
        assertThat(features(train)).containsExactly("x", "a=b[0, 1]");
        assertThat(rows(train)).containsExactly("2 1|1", "4 0|1");
        assertThat(rows(read("d.csv", text, "label-list=tags", "where=part!=test", "where=a=b=true", "ignore=part")))
                .containsExactly("2|10", "3|01");
        assertThat(read("d.csv", text, "label-list=tags", "where=part=train", "where=part=dev")
                        .rowCount())
                .isEqualTo(3);
        assertThat(predicted(train.schema(), "d.csv", text, "where=part=dev")).containsExactly("3 1");
        assertRefused(
                () -> read("d.csv", text, "label-list=tags", "where=part=Train"),
                "keeps no row",
                "'train', 'test', 'dev'");
    }

    @Test
    void readsTheLabelsOfOtherTools() {
        Map.of(
                        "x,tags,tags,c,c\n2,a,,1,2\n3,b,a,1,2", List.of("2|10", "3|11"),
                        "x,tags\n2,a-1;b-0\n3,a-0;b-1", List.of("2|10", "3|01"),
                        "x,tags\n2,a: yes|b: no\n3,a: yes|b: yes", List.of("2|10", "3|11"),
                        "x,tags\n2,a-1\n3,a-0", List.of("2|01", "3|10"),
                        "x,tags\n2,\"a, b\"\n3,\"{\"\"choices\"\": [\"\"c\"\", \"\"d\"\"]}\"",
                                List.of("2|100", "3|011"),
                        "x,tags\n2,\"a, b\"\n3,\"['a, b', 'c']\"", List.of("2|10", "3|11"),
                        "x,tags\n2,\"{'a': 1, 'b': 0}\"\n3,\"{'a': None, 'b': 1}\"\n4,{'a': 0}",
                                List.of("2|10", "3|?1", "4|0?"),
                        "x,tags\n2,{'a': 1}\n3,{'b': 1}", List.of("2|10", "3|01"),
                        "x,tags,answer\n2,a,accept\n3,b,accept\n4,b,reject", List.of("2|10", "3|01", "4|??"))
                .forEach((text, rows) -> {
                    Dataset data = read("d.csv", text, "label-list=tags");
                    assertThat(rows(data)).as(text).isEqualTo(rows);
                    assertThat(rows(readAs(data.schema(), "new.csv", text, "label-list=tags")))
                            .as(text)
                            .isEqualTo(rows);
                });
        String asked = "x,label,answer\n2,a,accept\n3,a,reject\n4,b,accept\n5,b,ignore";
        assertThat(rows(read("d.csv", asked, "label-list=label"))).containsExactly("2|1?", "3|0?", "4|?1", "5|??");
        assertThat(rows(read("d.csv", asked, "label-list=label", "where=answer=accept")))
                .containsExactly("2|10", "4|01");
        assertThat(rows(read("d.csv", "x,y\n2,Checked\n3,Unchecked", "labels=y")))
                .containsExactly("2|1", "3|0");
        assertThat(rows(read("d.arff", "@relation r\n@attribute x real\n@attribute c hierarchical a,b\n@data\n2,n")))
                .containsExactly("2|00");
        assertThat(read("d.jsonl", "{\"x\": 2, \"t\": [\"\\ud800\"]}", "label-list=t")
                        .hierarchy()
                        .names())
                .containsExactly("\uFFFD");
        Dataset fastText = read("d.txt", "__label__a\u00A0b one\rtwo\r\n__label__c one\n");
        assertThat(fastText.hierarchy().names()).containsExactly("a\u00A0b", "c");
        assertThat(rows(fastText)).containsExactly("1 1|10", "1 0|01");
    }

    @Test
    void aKeyMayFirstAppearLate() {
        int early = ChunkSize.STREAMED.rows() + 10;
        String text = "{\"x\": 2, \"y\": 1}\n".repeat(early) + "{\"x\": 3, \"late\": 7, \"y\": 0}\n";
        Dataset data = read("d.jsonl", text, "labels=y");
        assertThat(rows(data)).startsWith("2 ?|1").endsWith("3 7|0");
        assertThat(predicted(data.schema(), "d.jsonl", text))
                .hasSize(early + 1)
                .startsWith("2 ?")
                .endsWith("3 7");
        assertRefused(
                () -> predicted(data.schema(), "new.jsonl", text.replace("late", "other")), "lacks the column 'late'");
    }

    @Test
    void eachNewRowGetsOneAnswer() {
        Schema one = read("train.csv", "say,y\ngood,1", "labels=y", "text=say").schema();
        assertThat(predicted(one, "new.csv", "say\n\ngood\n\n\nbad\n\n")).containsExactly("0", "1", "0", "0", "0");
        assertThat(predicted(one, "new.csv", "say,n\n,\ngood,1\n\n,\n")).containsExactly("0", "1", "0");
        assertThat(predicted(one, "new.csv", "say\nso; good\nso; bad")).containsExactly("1", "0");
        assertThat(predicted(one, "new.tsv", "say\nso, good\nso, bad")).containsExactly("1", "0");
        for (String first : List.of("10:30 good", "% good", "so\rgood", "1 2 good")) {
            assertThat(predicted(one, "new.txt", first + "\nbad\n")).as(first).containsExactly("1", "0");
        }
        for (String header : List.of("Say", "Say,id", "body,id")) {
            assertRefused(
                    () -> predicted(one, "new.txt", header + "\ngood" + (header.contains(",") ? ",1" : "")),
                    "lacks the column");
        }
        Schema unnamed = read("train.csv", "good,a\ngood,b", "no-header=true", "label-list=2", "text=1")
                .schema();
        assertThat(predicted(unnamed, "new.csv", ",\ngood,a", "no-header=true")).containsExactly("0", "1");
        assertRefused(() -> predicted(unnamed, "new.csv", "text,tags\ngood,a", "no-header=true"), "--skip-rows 1");
        assertThat(predicted(unnamed, "new.csv", "text,tags\ngood,a", "no-header=true", "skip-rows=1"))
                .containsExactly("1");
    }

    @Test
    void labelsAreRenamedAndMergedInTrainingAndTestFilesAlike() {
        Map.of(
                        "label-list=tags", "x,tags\n2,bugs\n3,bug;z\n4,z\n5,?",
                        "labels=-3", "x,bug,bugs,z\n2,0,1,0\n3,1,?,1\n4,0,0,1\n5,0,?,?")
                .forEach((labels, text) -> {
                    String[] options = {labels, "rename-label=bugs=bug", "rename-label=z=a"};
                    Dataset data = read("d.csv", text, options);
                    assertThat(data.hierarchy().names()).containsExactly("a", "bug");
                    assertThat(rows(data)).containsExactly("2|01", "3|11", "4|10", "5|??");
                    assertThat(rows(readAs(data.schema(), "new.csv", text, options)))
                            .isEqualTo(rows(data));
                });
        Dataset tree = read("d.csv", "x,t\n2,a/b\n3,c/d", "label-list=t", "path-separator=/", "rename-label=c/d=a/b");
        assertThat(tree.hierarchy().parentsByChild()).isEqualTo(Map.of("a/b", List.of("a", "c")));
        assertThat(rows(tree)).containsExactly("2|111", "3|111");
        Dataset numbered = read("d.svm", "0 1:2\n1 1:3", "rename-label=0=zero", "rename-label=7=none");
        assertThat(notices).last().asString().contains("No label is called '7'");
        assertThat(rows(readAs(numbered.schema(), "new.svm", "0 1:2", "rename-label=0=zero")))
                .containsExactly("2|01");
    }
}
