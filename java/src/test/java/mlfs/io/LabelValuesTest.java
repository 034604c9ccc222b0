package mlfs.io;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.StringReader;
import java.util.List;
import java.util.stream.Stream;
import mlfs.data.Dataset;
import mlfs.data.Hierarchy;
import mlfs.data.WekaView;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import weka.core.Instances;

/** What the cells of a label's own column may hold. */
class LabelValuesTest extends ReadingTest {
    private Dataset labels(String rows, String... options) {
        String text = "w,cat,dog\n" + rows.replaceAll("(?m)^", "5,");
        return read(
                "d.csv",
                text,
                Stream.concat(Stream.of("labels=-2"), Stream.of(options)).toArray(String[]::new));
    }

    @ParameterizedTest
    @ValueSource(strings = {"x,\n,X\nx,x", "1,\n,1.0\n1,1", "\u2713,\n,yes\n\u2713,yes", "cat,\n,Dog\ncat,dog"})
    void anEmptyCellBesideMarksIsZero(String rows) {
        assertThat(rows(labels(rows))).containsExactly("5|10", "5|01", "5|11");
        assertThat(notices).singleElement().asString().contains("read as 0", "--unknown-label empty");
        assertThat(rows(labels(rows, "unknown-label=empty"))).containsExactly("5|1?", "5|?1", "5|11");
    }

    @Test
    void anEmptyCellBesideZerosStaysUnknown() {
        assertThat(rows(labels("1,\n0,\n,"))).containsExactly("5|1?", "5|0?", "5|??");
        assertThat(rows(labels("Y,n\nN/A,NULL\nf,T"))).containsExactly("5|10", "5|??", "5|01");
        assertRefused(() -> labels("x,1\n\u2713,0"), "data row 1", "yes, no or unknown");
    }

    @Test
    void minusOneIsNoOnlyWhereNothingIsZero() throws IOException {
        assertThat(rows(labels("+1,-1\n-1,1\n,-1.0"))).containsExactly("5|10", "5|01", "5|?0");
        String arff = "@relation 'r: -C -2'\n@attribute w real\n@attribute a {1,-1}\n@attribute b real\n@data\n"
                + "5,1,-1\n5,-1,1\n";
        assertThat(rows(read("d.arff", arff))).containsExactly("5|10", "5|01");
        Instances instances = new Instances(new StringReader(arff));
        assertThat(rows(WekaView.toDataset(instances, Hierarchy.flat(List.of("a", "b")), job())))
                .containsExactly("5|10", "5|01");

        String mixed = "1,0\n-1,1";
        assertRefused(() -> labels(mixed), "data row 2", "both 0 and 1", "--unknown-label -1");
        assertThat(rows(labels(mixed, "unknown-label=-1"))).containsExactly("5|10", "5|?1");
        assertThat(rows(labels(mixed, "label-threshold=1"))).containsExactly("5|10", "5|01");
    }

    @Test
    void sharesAndCountsNeedAThresholdWhichNewRowsFollow() {
        assertRefused(() -> labels("1,0.25\n0.5,0"), "shares between 0 and 1", "--label-threshold 0.5");
        assertRefused(() -> labels("3,0\n1,2"), "scores or counts", "--label-threshold");
        Dataset data = labels("1,0.25\n0.5,?", "label-threshold=0.5");
        assertThat(rows(data)).containsExactly("5|10", "5|1?");
        assertThat(rows(readAs(data.schema(), "t.csv", "w;cat;dog\n5;0,1;0,625", "label-threshold=0.5")))
                .containsExactly("5|01");
    }

    @Test
    void aRowOfTotalsIsPointedOut() {
        assertRefused(() -> labels("1,0\n1,1\n2,1"), "data row 3", "totals");
        read("d.csv", "n,t\n3,a\n4,b\n5.5,a\n12.5,", "label-list=t");
        read("e.csv", "say,t\nhello,a\nworld,b\nGrand total,", "label-list=t", "text=say");
        assertThat(notices).hasSize(2).allMatch(notice -> notice.contains("the last row looks like totals"));
    }

    @Test
    void labelsOfOneRowEachArePointedOut() {
        read("d.csv", "id,w\na1,1\na2,1\na3,2\na4,2\na5,3\na6,3", "label-list=id");
        assertThat(notices).singleElement().asString().contains("only one row (6 of 6)", "an id");
    }

    @Test
    void wordsForNothingAreMissingAmongNumbersAndValuesAmongWords() {
        Dataset data = read("d.csv", "n,c,y\n2.5,None,1\nN/A,some,0\nn/a,None,1\nNULL,some,0", "labels=y");
        assertThat(features(data)).containsExactly("n", "c[None, some]");
        assertThat(rows(data)).containsExactly("2.5 None|1", "? some|0", "? None|1", "? some|0");
    }
}
