package mlfs.io;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import mlfs.data.Dataset;
import mlfs.data.UnknownTags;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LibsvmReaderTest extends ReadingTest {
    @Test
    void namesColumnsByTheirNumbers() {
        Dataset data = read("d.txt", "# some comment\n7\n2,7 3:0.5 1:1 # note\n\n 3:2\n2, 7 qid:4 1:1\n");
        assertThat(features(data)).containsExactly("f1[0, 1]", "f2[0, 1]", "f3");
        assertThat(data.hierarchy().names()).containsExactly("2", "7");
        assertThat(rows(data)).containsExactly("0 0 0|01", "1 0 0.5|11", "0 0 2|00", "1 0 0|11");
        assertThat(features(read("d.txt", "1 0:2 1:2"))).containsExactly("f0", "f1");
    }

    @Test
    void takesTheShapeFromALineOfCounts() {
        assertThat(rows(read("d.txt", "3 3 3\n1 1:5\n\n0:1\n\n")))
                .containsExactly("0 5 0|010", "0 0 0|000", "1 0 0|000");
        Dataset fromOne = read("d.txt", "1 2 2\n2 2:5");
        assertThat(features(fromOne)).containsExactly("f1[0, 1]", "f2");
        assertThat(fromOne.hierarchy().names()).containsExactly("1", "2");
    }

    @Test
    void joinsFilesAndMatchesATestFileThatLacksIndexZero() {
        Dataset data = read(List.of(write("a.svm", "0 0:1"), write("b.svm", "1 2:3")));
        assertThat(rows(data)).containsExactly("1 0 0|10", "0 0 3|01");
        Dataset test = readAs(data.schema(), "t.svm", "1,5 1:4 9:1");
        assertThat(rows(test)).containsExactly("0 1 0|01");
        assertThat(UnknownTags.of(test, 0)).containsExactly("5");
    }

    @Test
    void takesAHierarchyFromAnXml() {
        String labels = "labels=" + write("h.xml", "<labels><label name='0'><label name='1'/></label></labels>");
        assertThat(read("d.svm", "0,1 1:1", labels).hierarchy().parentsByChild())
                .isEqualTo(Map.of("1", List.of("0")));
        assertRefused(() -> read("d.svm", "0 1:1\n1 1:1", labels), "data row 2", "--add-ancestors");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            0 1:1/0 1:x         | line 2: expected index:number, but found '1:x'
            0 1:1/0 1 2:1       | line 2: expected index:number, but found '1'
            0 1:1/0 2:          | line 2: expected index:number
            0 1:1/0 2:0,5       | line 2: expected index:number
            0 1:1/-1 1:1        | line 2: expected a label's number
            0 1:1 1:2           | feature 1 is given twice
            2 2 2/0 1:1         | announces 2
            1 2 2/0 3:1         | uses feature 3
            1 2 2/0,2 1:1       | uses label 2
            """)
    void refusesAFault(String lines, String fault) {
        assertRefused(() -> read("d.svm", lines.replace('/', '\n')), "d.svm", fault);
    }
}
