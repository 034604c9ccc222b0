package mlfs.io;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Collectors;
import java.util.stream.IntStream;
import mlfs.data.Column;
import mlfs.data.Dataset;
import mlfs.data.Feature;
import mlfs.data.NumberedFeatures;
import mlfs.io.source.InputLimit;
import org.junit.jupiter.api.Test;

class LimitTest extends ReadingTest {
    @Test
    void refusesALineOrAQuoteThatNeverEnds() {
        String endless = "x".repeat(InputLimit.LINE_LENGTH.most + 20_000);
        assertRefused(() -> read("d.arff", "@relation " + endless), "line 1", "20,000,000 characters");
        assertRefused(() -> read("d.csv", "a,b\n1,\"" + endless, "labels=b"), "line 2", "20,000,000 characters");
        assertRefused(() -> DataFiles.labelsXml(write("l.xml", "<labels><label name='" + endless)), "20,000,000");
    }

    @Test
    void refusesTooManyColumnsOrLabels() {
        assertRefused(() -> read("d.svm", "0 99999999999:1"), "2,000,000 columns");
        assertRefused(() -> read("d.svm", "2000000000 1:1"), "1,000,000 labels");
        assertRefused(() -> read("d.txt", "1 3000000 2\n0 1:1"), "2,000,000 columns");
        assertRefused(() -> read("d.csv", ",".repeat(2_100_000) + "a", "labels=a"), "2,000,000 columns");
    }

    @Test
    void allowsAHundredLevelsAndNoMore() {
        String path = "a/".repeat(99) + "a";
        assertThat(read("d.csv", "x,t\n1," + path, "label-list=t", "path-separator=/")
                        .labelCount())
                .isEqualTo(100);
        assertRefused(() -> read("d.csv", "x,t\n1,a/" + path, "label-list=t", "path-separator=/"), "100 levels");

        write("d.xml", "<labels>" + chain("<label name='%d'>", ""));
        assertRefused(() -> read("d.csv", "x,y\n1,1"), "d.xml", "100 levels");
        String clus = "@relation r\n@attribute c hierarchical root/0," + chain("%d/%d", ",") + "\n@data\n";
        assertRefused(() -> read("e.arff", clus), "e.arff", "100 levels");
    }

    private static String chain(String link, String separator) {
        return IntStream.range(0, 5000).mapToObj(i -> link.formatted(i, i + 1)).collect(Collectors.joining(separator));
    }

    @Test
    void unknownRowsDoNotCostRowsTimesLabels() {
        String known =
                IntStream.range(0, 8000).mapToObj(row -> "1,t" + row / 2 + "\n").collect(Collectors.joining());
        Dataset data = read("d.csv", "x,t\n" + "2,NULL\n".repeat(3000) + known, "label-list=t");
        assertThat(data.rowCount()).isEqualTo(8000);
        assertThat(data.labels()).allMatch(label -> label.size() == 2);
        assertThat(notices).anyMatch(notice -> notice.startsWith("Left out 3000 rows with unknown labels"));
    }

    @Test
    void featuresThatNeverOccurAreNotMade() {
        Dataset data = read("d.svm", "0 1:1 1999999:2.5\n1 2:1", "ignore=f2").rows(new int[] {1, 0});
        assertThat(data.schema().features()).isInstanceOf(NumberedFeatures.class);
        assertThat(data.feature(1_999_997)).isEqualTo(Feature.numeric("f1999999"));
        assertThat(data.feature(1)).isEqualTo(Feature.zeroOne("f3"));
        assertThat(data.features().stream()
                        .filter(column -> column != Column.EMPTY)
                        .count())
                .isEqualTo(2);
    }
}
