package mlfs.io;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.StringReader;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.function.Supplier;
import mlfs.common.InputException;
import mlfs.common.Job;
import mlfs.data.Dataset;
import mlfs.data.WekaView;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import weka.core.Instances;

/** Damaged files give a dataset or an {@link InputException}, and nothing else. */
@Timeout(300)
class FuzzTest extends ReadingTest {
    private static final int ROUNDS = 400;
    private static final List<String> PIECES = List.of(
            ",",
            ";",
            "\t",
            " ",
            "\n",
            "\r",
            "'",
            "\"",
            "\\",
            "{",
            "}",
            "%",
            "?",
            "@",
            "/",
            ":",
            "#",
            "-",
            ".",
            "e",
            "0",
            "1",
            "2",
            "99",
            "99999999999",
            "é",
            "<",
            ">",
            "&",
            "root",
            "NaN",
            "1e999",
            "@data",
            "\uFEFF",
            "[",
            "]");
    private static final String ARFF = """
            @relation 'r: -C -2'
            @attribute x numeric
            @attribute 'a b' {p,'q r'}
            @attribute s string
            @attribute y {0,1}
            @attribute z {1,0}
            @data
            1.5,p,'so so',1,0
            {0 1,1 'q r',3 1},{2}
            {3 1,4 0}
            """;
    private static final String CLUS = "@relation r\n@attribute x real\n@attribute c hierarchical ";

    private static String damaged(String text, int seed) {
        Random random = new Random(seed * 7919L);
        StringBuilder damaged = new StringBuilder(text);
        for (int edits = random.nextInt(1, 4); edits > 0; edits--) {
            int at = random.nextInt(damaged.length() + 1);
            int cut = random.nextInt(10) == 0 ? random.nextInt(40) : random.nextInt(3);
            damaged.replace(at, at + cut, random.nextInt(4) == 0 ? "" : PIECES.get(random.nextInt(PIECES.size())));
        }
        return damaged.toString();
    }

    private static Optional<Dataset> attempt(String text, Supplier<Dataset> reading) {
        try {
            Dataset data = reading.get();
            assertThat(rows(data)).allMatch(row -> row.matches("(?s).*\\|[01?]+"));
            return Optional.of(data);
        } catch (InputException e) {
            assertThat(e.getMessage()).doesNotContain("null", "Exception");
            return Optional.empty();
        } catch (RuntimeException e) {
            throw new AssertionError(text, e);
        }
    }

    private void fuzz(String name, String clean, String... options) {
        Dataset original = read(name, clean, options);
        int accepted = 0;
        for (int seed = 0; seed < ROUNDS; seed++) {
            String text = damaged(clean, seed);
            Optional<Dataset> data = attempt(text, () -> read(name, text, options));
            attempt(text, () -> readAs(original.schema(), name, text, options));
            if (data.isPresent()) {
                accepted++;
                assertThat(rows(readAs(data.get().schema(), name, text, options)))
                        .as(text)
                        .isEqualTo(rows(data.get()));
            }
        }
        assertThat(accepted).isBetween(1, ROUNDS - 1);
    }

    @Test
    void arff() {
        fuzz("d.arff", ARFF, "text=s");
    }

    @Test
    void whatBothWekaAndWeAcceptIsTheSameData() {
        int compared = 0;
        for (int seed = 0; seed < 3 * ROUNDS; seed++) {
            String text = damaged(ARFF, seed);
            Optional<Dataset> ours = attempt(text, () -> read("d.arff", text));
            Optional<Instances> wekas = ours.flatMap(data -> byWeka(text));
            if (wekas.isPresent()) {
                compared++;
                assertThat(contents(ours.get()))
                        .as(text)
                        .isEqualTo(contents(
                                WekaView.toDataset(wekas.get(), ours.get().hierarchy(), Job.silent())));
            }
        }
        assertThat(compared).isGreaterThan(50);
    }

    private static Optional<Instances> byWeka(String text) {
        try {
            return Optional.of(new Instances(new StringReader(text)));
        } catch (IOException | RuntimeException refused) {
            return Optional.empty();
        }
    }

    @Test
    void clus() {
        fuzz("tree.arff", CLUS + "a,a/b,a/b/c,d\n@data\n1,a/b/c@d\n2,a\n");
        fuzz("dag.arff", CLUS + "root/a,root/b,a/c,b/c\n@data\n1,c\n2,a@b\n", "dag=tree");
    }

    @Test
    void csv() {
        fuzz(
                "d.csv",
                "x,k,say,t\n1.5,p,\"so, so\",a/b\n2,p,good,\"a,c\"\n,q,,\n0,q,bad,c\n",
                "label-list=t",
                "path-separator=/",
                "text=say");
        fuzz("e.csv", "Title\nx;k;y;z\n1,5;p;1;no\n2;p;0;yes\n0;0;1;\n", "labels=-2");
    }

    @Test
    void cellsOfTags() {
        String cells =
                "x\tt\n1\t['a', u'b\\x41']\n2\t[{\"name\": \"a\"}]\n3\t{'k': ['a', None]}\n4\t(a, b)\n5\tc(\"a\")\n";
        fuzz("d.tsv", cells, "label-list=t");
        fuzz("e.tsv", "x\tt\n1\t[1, 0, 0]\n2\t0 1 1\n3\tNA\n", "label-list=t");
    }

    @Test
    void linesAndShapes() {
        fuzz("d.jsonl", "{\"x\": 1.5, \"t\": [\"a\"]}\n{\"t\": \"a;b\"}\n", "label-list=t");
        fuzz("d.txt", "__label__a so good\n__label__b __label__a bad\n");
        fuzz("d.csv", "p,1,a,b\np,1,a,c\nq,2,d,\n", "no-header=true", "id=1", "label-levels=3,4", "merge-rows=true");
        fuzz("d.arff", CLUS + "a.c,b.c,c.d\n@data\n{1 1,2 d}\n{2 a@b}\n");
    }

    @Test
    void libsvm() {
        fuzz("d.txt", "0,2 1:0.5 3:1\n 2:1\n1 1:-2e1\n");
        fuzz("e.txt", "2 4 3\n0,2 1:0.5 3:1\n1 0:1\n");
    }

    @Test
    void xml() {
        String clean =
                "<?xml version='1.0'?><labels><label name='y'><?also-under z?></label><label name='z'/></labels>";
        int accepted = 0;
        for (int seed = 0; seed < ROUNDS; seed++) {
            String text = damaged(clean, seed);
            write("d.xml", text);
            accepted += attempt(text, () -> read("d.csv", "x,y,z\n1,1,1")).isPresent() ? 1 : 0;
        }
        assertThat(accepted).isBetween(1, ROUNDS - 1);
    }
}
