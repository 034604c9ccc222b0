package mlfs.io;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import mlfs.data.Dataset;
import mlfs.data.Schema;
import org.junit.jupiter.api.Test;

class ClusLabelsTest extends ReadingTest {
    private static final String DAG = "root/a,root/b,a/c,b/c,a/c";

    private static String clus(String declarations, String... rows) {
        return "@relation r\n@attribute x numeric\n@attribute class hierarchical " + declarations + "\n@data\n"
                + String.join("\n", rows);
    }

    @Test
    void impliesAncestorsInRowsAndInDeclarations() {
        Dataset data = read("d.arff", clus("a/b/c, d,a,d % a comment", "1,a/b/c@d", "2,a", "3,?", "{0 4}"));
        assertThat(data.hierarchy().names()).containsExactly("a/b", "a/b/c", "d", "a");
        assertThat(data.hierarchy().parentsByChild()).isEqualTo(Map.of("a/b", List.of("a"), "a/b/c", List.of("a/b")));
        assertThat(rows(data)).containsExactly("1|1111", "2|0001", "3|????", "4|0000");
    }

    @Test
    void keepsADagOrCutsItToTheParentWithTheMostRows() {
        String text = clus(DAG, "1,c", "2,b", "3,root");
        assertThat(read("d.arff", text).hierarchy().parentsByChild()).isEqualTo(Map.of("c", List.of("a", "b")));

        Dataset tree = read("d.arff", text, "dag=tree");
        assertThat(tree.hierarchy().parentsByChild()).isEqualTo(Map.of("c", List.of("b")));
        assertThat(rows(tree)).containsExactly("1|111", "2|010", "3|000");
        assertThat(rows(readAs(tree.schema(), "test.arff", text, "dag=tree"))).isEqualTo(rows(tree));
    }

    @Test
    void rowsWithoutLabelsShareOneColumnForAll() {
        Schema schema = read("d.arff", clus(DAG, "1,c")).schema();
        for (Dataset data : List.of(readAs(schema, "n.arff", clus(DAG, "1,?")), readAs(schema, "n.csv", "x\n1"))) {
            assertThat(rows(data)).containsExactly("1|???");
            assertThat(data.labels()).allMatch(label -> label == data.labels().get(0));
        }
    }

    @Test
    void takesNamesThatWekaRefuses() {
        String text = """
                @relation r
                @attribute 2%_salt numeric
                @attribute 5'end numeric
                @attribute a numeric
                @attribute a numeric
                @attribute class hierarchical a,b
                @data
                1,2,3,4,b
                """;
        write("labels.xml", "<labels><label name='unrelated'/></labels>");
        Dataset data = read("d.arff", text);
        assertThat(features(data)).containsExactly("2%_salt", "5'end", "a", "a_2");
        assertThat(rows(data)).containsExactly("1 2 3 4|01");

        String unlabelled = "2%_salt,5'end,a,a_2\n1,2,1,4";
        assertThat(rows(readAs(data.schema(), "new.csv", unlabelled))).containsExactly("1 2 1 4|??");
    }

    @Test
    void refusesWhatIsNotDeclaredOrNotAHierarchy() {
        assertRefused(() -> read("d.arff", clus("fruit,herb", "1,fruit", "2,herbs")), "data row 2", "mean 'herb'?");
        assertRefused(() -> read("d.arff", clus("root/a,a/b,b/a", "1,a")), "d.arff", "cycle");
        assertRefused(() -> read("d.arff", clus("", "1,a")), "labels after 'hierarchical'");
        assertRefused(() -> read("d.arff", clus(DAG, "1,a"), "labels=1"), "Leave out --labels");
    }

    @Test
    void aDagNeedsNoRoot() {
        for (String declared : List.of("a/c,b/c,c/d", "a,b,a/c,b/c,c/d", "a.c,b.c,c.d")) {
            Dataset data = read("d.arff", clus(declared, "1,d", "2,b"));
            assertThat(data.hierarchy().parentsByChild()).isEqualTo(Map.of("c", List.of("a", "b"), "d", List.of("c")));
        }
        Dataset shallow = read("d.arff", clus("a/c,b/c", "1,c"));
        assertThat(shallow.hierarchy().names()).containsExactly("a", "c", "b");
        assertThat(rows(readAs(shallow.schema(), "t.arff", clus("a/c,b/c", "1,a/c"))))
                .containsExactly("1|111");
    }

    @Test
    void shortPathsStayATree() {
        assertThat(read("d.arff", clus("a/other,b/other", "1,a/other")).labelCount())
                .isEqualTo(4);
        assertThat(read("d.arff", clus("1/1,1/2,2/1", "1,1/2")).labelCount()).isEqualTo(5);
        assertThat(read("d.arff", clus("1,2,1/2", "1,2")).labelCount()).isEqualTo(3);
        assertThat(notices).isEmpty();
    }

    @Test
    void dotsSeparateStepsUnlessSlashesDo() {
        assertThat(rows(read("d.arff", clus("a,a.b,a.b.c,d", "1,a.b.c")))).containsExactly("1|1110");
        assertThat(read("d.arff", clus("v1.0,v1.0/x", "1,v1.0/x")).hierarchy().names())
                .containsExactly("v1.0", "v1.0/x");
    }

    @Test
    void takesAKeyAndSparseRowsCountedFromOne() {
        String header = "@relation r\n@attribute name key\n@attribute class hierarchical a,b\n@attribute x real\n"
                + "@attribute z real\n@data\n";
        for (String rows : List.of("{1 p,2 a,3 1}\n{1 q, 2 b, 3 7}", "{0 p,1 a,2 1}\n{0 q, 1 b, 2 7}")) {
            Dataset data = read("d.arff", header + rows, "id=name");
            assertThat(rows(data)).containsExactly("1 0|10", "7 0|01");
            assertThat(data.asides().get("name")).containsExactly("p", "q");
        }
        assertRefused(() -> read("d.arff", clus("a", "{1 1,2 a}", "{0 1,1 a}")), "data row 2", "from 1 to 2");
    }

    @Test
    void saysThatAttributeWeightsAreIgnored() {
        read(
                "d.arff",
                "@relation r\n@attribute a {0,1} {0.5}\n@attribute b real {2} % c\n@attribute c {0,1} {1.0}\n"
                        + "@data\n1,1,1",
                "labels=c");
        assertThat(notices).singleElement().asString().contains("attributes 'a', 'b' are ignored");
    }
}
