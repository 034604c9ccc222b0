package mlfs.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class InfoCommandTest {
    @TempDir
    Path folder;

    private final StringWriter err = new StringWriter();

    private String info(String rows, String format) throws IOException {
        Path file = Files.writeString(folder.resolve("d.csv"), "x,tags\n" + rows);
        StringWriter out = new StringWriter();
        String[] args = {"info", file.toString(), "--label-list", "tags", "--format", format};
        assertThat(Main.run(args, new PrintWriter(out), new PrintWriter(err), false, job -> {}))
                .isZero();
        return out.toString();
    }

    @Test
    void everyFormatListsTheLabelsWithTheirCounts() throws IOException {
        String rows = "1,cat;dog\n0,dog\n";
        assertThat(info(rows, "table")).containsPattern("label +positives\\Rcat +1\\Rdog +2");
        assertThat(info(rows, "csv")).contains("rows,2\n").endsWith("label_count:cat,1\nlabel_count:dog,2\n");
        assertThat(new ObjectMapper().readTree(info(rows, "json")).get("label_counts"))
                .hasToString("{\"cat\":1,\"dog\":2}");
        assertThat(err.toString()).isEmpty();
    }

    @Test
    void ofManyLabelsItShowsBothEndsAndSaysThatDependencyIsSampled() throws IOException {
        String rows =
                IntStream.range(0, 4000).mapToObj(row -> "1,usual;t" + row).collect(Collectors.joining("\n"));
        assertThat(info(rows, "table")).containsPattern("usual +4000").contains("15 rarest of 4001 labels");
        assertThat(err.toString()).contains("estimated from a sample of 1000 labels", "only one row (4000 of 4001)");
    }
}
