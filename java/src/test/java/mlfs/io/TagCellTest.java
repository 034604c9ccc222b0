package mlfs.io;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import mlfs.data.Dataset;
import mlfs.io.labels.TagCell;
import mlfs.io.source.Wording;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The one grammar of a cell of tags. */
class TagCellTest extends ReadingTest {
    private static String table(List<String> cells) {
        return cells.stream().map(cell -> Csv.line(List.of(5, cell))).collect(Collectors.joining("", "x,tags\n", ""));
    }

    /** Cells on one line, with two slashes between them. */
    private Dataset tags(String cells, String... options) {
        return read("d.csv", table(List.of(cells.split(" // ", -1))), withTags(options));
    }

    private static String[] withTags(String... options) {
        return Stream.concat(Stream.of("label-list=tags"), Stream.of(options)).toArray(String[]::new);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "jazz // jazz;folk // ",
                "jazz // jazz\uFF0Cfolk // ",
                "jazz // jazz\uFF1B folk // ",
                "[jazz] // [jazz, folk] // []",
                "(jazz) // (jazz, folk) // ()",
                "(jazz,) // ( jazz, folk ) // ",
                "{jazz} // {jazz,\"folk\"} // {}",
                "jazz // [jazz, folk] // ",
                "<jazz> // <jazz><folk> // ",
                "<jazz> // <jazz> <folk> // ",
                "[jazz] // [jazz][folk] // ",
                "\u3010jazz\u3011 // \u3010jazz\uFF0Cfolk\u3011 // ",
                "List(jazz) // WrappedArray(jazz, folk) // Set()",
                "jazz // \"[\\\"jazz\\\", \\\"folk\\\"]\" // ",
                "{'jazz': 'yes', 'folk': 'no'} // {'jazz': 1, 'folk': 1} // {'jazz': None, 'folk': None}",
                "[{'name': 'jazz', 'default': False}] // [('jazz', True), ('folk', True)] // "
                        + "[{'name': 'folk', 'selected': False}]",
                "'jazz' // 'jazz', 'folk' // ",
                "[u'jazz', None] // [u'jazz', u'f\\x6flk'] // [nan]",
                "jazz // c(\"jazz\", \"folk\") // character(0)",
                "frozenset({'jazz'}) // array(['jazz', 'folk'], dtype=object) // set([])",
                "[np.str_('jazz')] // ['jazz'\n 'folk'] // []",
                "[\"j\\u0061zz\", null] // [\"jazz\",\"folk\"] // []",
                "[{\"name\": \"jazz\", \"url\": \"u\"}] // "
                        + "[{'id': 1, 'name': 'jazz'}, {'id': None, 'name': 'folk'}] // ",
                "[{\"genre\": \"jazz\", \"id\": 1}] // [{\"genre\": \"jazz\"}, {\"genre\": \"folk\"}] // ",
                "jazz // {\"picked\": [\"jazz\", \"folk\"]} // {\"picked\": []}",
                "{\"jazz\": true, \"folk\": false} // {'jazz': 1, 'folk': True} // {\"jazz\": 0, \"folk\": 0}"
            })
    void everyFormOfAListGivesTheSameLabels(String cells) {
        Dataset data = tags(cells);
        assertThat(data.hierarchy().names()).containsExactly("folk", "jazz");
        assertThat(rows(data)).containsExactly("5|01", "5|11", "5|00");
        assertThat(notices).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "[1, 0, 0] // [0, 1, 1]",
                "1 0 0 // 0 1 1",
                "[1. 0. 0.] // [0. 1. 1.]",
                "(True, False, False) // (False, True, True)",
                "1;-1;-1 // -1;1;1",
                "tensor([1., 0., 0.]) // tensor([0, 1, 1], device='cuda:0')",
                "['1', '0', '0'] // [\"0\", \"1\", \"1\"]",
                "[[1 0 0]] // [[0, 1, 1]]",
                "[np.True_, np.False_, np.False_] // [np.False_, np.True_, np.True_]",
                "100 // 011"
            })
    void vectorsHaveAPlaceForEachLabel(String cells) {
        Dataset data = tags(cells + " // NA");
        assertThat(data.hierarchy().names()).containsExactly("0", "1", "2");
        assertThat(rows(data)).containsExactly("5|100", "5|011", "5|???");
        assertThat(notices).anyMatch(notice -> notice.contains("vectors"));
    }

    @Test
    void numbersThatAreNoVectorsAreTags() {
        assertThat(rows(tags("0 // 0,1 // 1"))).containsExactly("5|10", "5|11", "5|01");
        assertThat(rows(tags("[0, 1] // [1, 2]"))).containsExactly("5|110", "5|011");
        assertThat(rows(tags("[4 9] // [4]"))).containsExactly("5|11", "5|10");
        assertThat(notices).isEmpty();
    }

    @Test
    void scoresNeedAThreshold() {
        for (String cells : List.of("[0.9, 0.2] // [0.5, 0.7]", "{\"a\": 0.9, \"b\": 0.2} // {'a': 0.5, 'b': 0.7}")) {
            assertRefused(() -> tags(cells), "data row 1", "--label-threshold 0.5");
            assertThat(rows(tags(cells, "label-threshold=0.5"))).containsExactly("5|10", "5|11");
        }
    }

    @Test
    void aPlaceOfAVectorMayBeUnknown() {
        assertThat(rows(tags("[1, nan, 0] // [null, 1, 1] // [0, 0, 1]"))).containsExactly("5|1?0", "5|?11", "5|001");
    }

    @Test
    void vectorsToTestOnAreAsLongAsThoseOfTraining() {
        Dataset data = tags("[1, 0, 0] // [0, 1, 1]");
        assertRefused(
                () -> readAs(data.schema(), "t.csv", table(List.of("[1, 0]", "[0, 1]")), withTags()), "vectors of 2");
    }

    @Test
    void aThresholdAppliesToScoresBesideNames() {
        String cells = "[{'label': 'a', 'score': 0.9}, {'label': 'b', 'score': 0.2}] // [('b', 0.5)]";
        assertThat(rows(tags(cells, "label-threshold=0.5"))).containsExactly("5|10", "5|01");
        assertThat(notices).isEmpty();
        assertThat(rows(tags(cells))).containsExactly("5|11", "5|01");
        assertThat(notices).singleElement().asString().contains("--label-threshold 0.5");
    }

    @Test
    void aCommaInParenthesesSplitsNothing() {
        assertThat(tags("folk (old, new), jazz // jazz // sad :(, glad :)")
                        .hierarchy()
                        .names())
                .containsExactly("folk (old, new)", "glad :)", "jazz", "sad :(");
        assertThat(tags("folk (old, new), jazz", "tag-separator=,").labelCount())
                .isEqualTo(3);
    }

    @ParameterizedTest
    @CsvSource(
            delimiterString = " => ",
            quoteCharacter = '~',
            value = {
                "jazz;folk // - // (blank) => '(blank)', '-' is read as a label",
                "jazz:0.9;folk:0.2 // jazz:0.7 => ends in a score",
                "Tags[jazz, folk] // Tags[folk, pop] => half a pair of brackets",
                "Law, Civil // Law, Civil, Art // Art, Law, Civil // Art => 'Law, Civil' is read as two tags",
                "a // b // c // a and b // a, b and c => such as 'a and b'",
                "['a'] // ['b'] // ['a,b'] => an item of its own",
                "__label__a // __label__b // __label__a __label__b => --tag-separator \" \"",
                "1 // 10 // 101 => leading zeros",
                "1,2 // 1.0 => '1', '1.0'",
                "jazz;#folk // folk => '#folk', 'folk'",
                "a,b // b,a // a,b => Every row has every label"
            })
    void aDoubtfulReadingHasANotice(String cells, String notice) {
        tags(cells);
        assertThat(notices).singleElement().asString().contains(notice);
    }

    @Test
    void keepsWhatOnlyLooksLikeAList() {
        assertThat(tags("(new) // old // (a) b, (c) // '90s // [rock]")
                        .hierarchy()
                        .names())
                .containsExactly("'90s", "(a) b", "(c)", "(new)", "[rock]", "old");
        assertThat(tags("['Law, Civil', \"men's\"] // ['kids' books']")
                        .hierarchy()
                        .names())
                .containsExactly("Law, Civil", "kids' books", "men's");
        assertThat(tags("\u519C\u3001\u6797;x // x").hierarchy().names()).containsExactly("x", "\u519C\u3001\u6797");
    }

    @Test
    void refusesWhatItCannotTell() {
        assertRefused(() -> tags("a // [{\"en\": \"x\", \"de\": \"y\"}]"), "data row 2", "'en', 'de'");
        assertRefused(() -> tags("['a', 'b"), "data row 1", "not closed");
        assertRefused(() -> tags("[1, 0, 0] // [0, 1]"), "data row 2", "vectors of 3");
        assertRefused(() -> tags("[1 0 ... 0 1]"), "shortened");
        assertRefused(() -> tags("[[\"a\", \"b\"]]"), "--path-separator");
        assertThat(tags("[[\"a\", \"b\"]]", "path-separator=/").hierarchy().names())
                .containsExactly("a", "a/b");
    }

    @Test
    void saysWhenCommasMayBePartOfTags() {
        Dataset data = tags("Law, Civil // Law, Civil|Art // Art");
        assertThat(data.hierarchy().names()).containsExactly("Art", "Law, Civil");
        assertThat(rows(readAs(data.schema(), "t.csv", table(List.of("Art|Law, Civil", "Law, Civil")), withTags())))
                .containsExactly("5|11", "5|01");
        assertThat(tags("a, b // b|c").labelCount()).isEqualTo(3);
        assertThat(notices)
                .hasSize(3)
                .allMatch(notice -> notice.contains("mixes") && notice.contains("--tag-separator"));
    }

    @ParameterizedTest
    @ValueSource(strings = {" ", "/", "#", "+", "::", " and ", "\t"})
    void namesASeparatorThatWouldExplainTheLongTags(String joiner) {
        String cells = "jazz // folk // jazz~folk // folk~pop // pop".replace("~", joiner);
        assertThat(tags(cells).labelCount()).isEqualTo(5);
        assertThat(notices)
                .anyMatch(notice -> notice.contains("no row has two tags")
                        && notice.contains(Wording.flags(ReadOptions.TAG_SEPARATOR, List.of(joiner))));
        assertThat(tags(cells, "tag-separator=" + joiner).hierarchy().names()).containsExactly("folk", "jazz", "pop");
    }

    @Test
    void wordsForNothingAreUnknownUnlessTheyAreAlsoTags() {
        assertThat(rows(tags("a // NULL // nan // None // N/A // none")))
                .containsExactly("5|10", "5|??", "5|??", "5|??", "5|??", "5|01");
        assertThat(notices).hasSize(2).last().asString().contains("'N/A', 'NULL', 'None', 'nan'", "unknown");
        assertThat(rows(tags("java;null // null"))).containsExactly("5|11", "5|01");
        assertThat(rows(tags("a // - // ", "unknown-label=-"))).containsExactly("5|1", "5|?", "5|0");
    }

    @Test
    void whatIsWrittenReadsBack() {
        List<String> names = List.of(
                "plain",
                "two words",
                "a;b",
                "c, d",
                "e|f",
                "[g]",
                "(h)",
                "'i'",
                "j\"k",
                "NA",
                "null",
                "<l>",
                "c(m)",
                "n\\o",
                "p\uFF0Cq",
                "r\ns",
                "0",
                "1");
        assertThat(TagCell.write(List.of("plain", "two words"))).isEqualTo("plain;two words");
        Random random = new Random(1);
        for (int round = 0; round < 200; round++) {
            List<List<String>> lists = Stream.generate(() -> names.stream()
                            .filter(name -> random.nextInt(9) == 0)
                            .toList())
                    .limit(3)
                    .collect(Collectors.toCollection(ArrayList::new));
            lists.add(List.of("plain"));
            Dataset data =
                    read("d.csv", table(lists.stream().map(TagCell::write).toList()), withTags());
            for (int row = 0; row < lists.size(); row++) {
                int own = row;
                assertThat(IntStream.range(0, data.labelCount())
                                .filter(label -> data.labels().get(label).at(own) == 1)
                                .mapToObj(data.hierarchy()::name))
                        .containsExactlyInAnyOrderElementsOf(lists.get(row));
            }
        }
    }
}
