package mlfs.io;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import mlfs.data.Dataset;
import mlfs.data.Schema;
import mlfs.io.source.ChunkSize;
import org.junit.jupiter.api.Test;

class NewRowsTest extends ReadingTest {
    private static final String[] TRAINED_WITH = {
        "label-list=tags", "text=say", "ngrams=2", "ignore=junk", "groups=farm", "sample=2", "min-label-count=1"
    };

    private Schema schema() {
        return read(
                        "train.csv",
                        "size,ripe,kind,say,junk,farm,tags\n2.5,1,x,so good,1,1,a\n1,0,x,so,1,2,b",
                        TRAINED_WITH)
                .schema();
    }

    @Test
    void theSchemaDecidesWhatColumnsAre() {
        Schema schema = schema();
        Dataset data =
                readAs(schema, "new.csv", "say,kind,ripe,size\nSo good!,y,7,1\nnew,X,0,0\ngood so,,,", TRAINED_WITH);
        assertThat(data.schema()).isSameAs(schema);
        assertThat(data.asides().get("say")).containsExactly("So good!", "new", "good so");
        assertThat(rows(data)).containsExactly("1 1 ? 1 1 1|??", "0 0 x 0 0 0|??", "? ? ? 1 1 0|??");
        assertThat(notices).anyMatch(notice -> notice.contains("'kind'") && notice.contains("missing"));
    }

    @Test
    void readsAnotherFormatAndItsTags() {
        Dataset data = readAs(schema(), "new.arff", """
                @relation r
                @attribute tags string
                @attribute size {0,1}
                @attribute ripe numeric
                @attribute kind {y,x}
                @attribute say string
                @data
                'b,new',1,0.5,x,good,{2}
                """, TRAINED_WITH);
        assertThat(rows(data)).containsExactly("1 1 x 1 0 0|01");
        assertThat(data.weights()).containsExactly(2);
    }

    @Test
    void needsOnlyTheFeaturesInUse() {
        Schema schema = schema();
        BitSet size = BitSet.valueOf(new long[] {1});
        List<Path> files = List.of(write("a.csv", "size,name\n4,p"), write("b.csv", "name,ripe,size\nq,what,5"));
        Dataset data = DataFiles.readAs(files, options("id=name"), schema, size, job());
        assertThat(rows(data)).containsExactly("4 0 x 0 0 0|??", "5 0 x 0 0 0|??");
        assertThat(data.asides().get("name")).containsExactly("p", "q");

        assertRefused(() -> readAs(schema, "new.csv", "sise,ripe,kind\n1,1,x"), "'size', 'say'", "mean 'sise'?");
        assertRefused(() -> readAs(schema, "new.csv", "size,ripe,kind,say\nbig,1,x,so"), "data row 1", "'big'");
        assertRefused(() -> readAs(schema, "new.svm", "0 1:1"), "LIBSVM", "'size'");
    }

    @Test
    void keepsEveryRowOfASingleColumnOfText() {
        Schema schema =
                read("train.csv", "say,y\ngood,1", "labels=y", "text=say").schema();
        assertThat(rows(readAs(schema, "new.csv", "say\ngood\n\"\"\nsay\n\"bad, good\"\n\n")))
                .containsExactly("1|?", "0|?", "0|?", "1|?");
    }

    @Test
    void streamsTheSameRowsInBoundedChunks() {
        int count = 2 * ChunkSize.STREAMED.rows() + 5;
        String arff = "@relation r\n@attribute f1 numeric\n@attribute 0 {0,1}\n@data\n";
        List<Path> files = List.of(
                write("d.csv", "f1,0\n" + lines(count, "%d,%d")),
                write("d.arff", arff + lines(count, "{0 %d,1 %d}")),
                write("d.svm", lines(count, "%2$d 1:%1$d")));
        for (Path file : files) {
            Dataset whole = file.toString().endsWith("svm") ? read(List.of(file)) : read(List.of(file), "labels=-1");
            List<String> streamed = new ArrayList<>();
            DataFiles.streamUnlabelled(List.of(file), options(), whole.schema(), all(whole.schema()), job(), chunk -> {
                assertThat(chunk.rowCount()).isBetween(1, ChunkSize.STREAMED.rows());
                streamed.addAll(rows(chunk));
            });
            assertThat(streamed)
                    .hasSize(count)
                    .isEqualTo(rows(whole).stream()
                            .map(row -> row.replaceAll("\\|.*", "|" + "?".repeat(whole.labelCount())))
                            .toList());
        }
    }

    private static String lines(int count, String format) {
        return IntStream.range(0, count)
                .mapToObj(row -> format.formatted(row, row % 2))
                .collect(Collectors.joining("\n"));
    }
}
