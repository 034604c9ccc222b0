package mlfs.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MainTest {
    private static final String HEADER = """
            @relation 'drinks: -C -3'
            @attribute id string
            @attribute honey {0,1}
            @attribute 'lime, fresh' {0,1}
            @attribute ice {0,1}
            @attribute sweet {0,1}
            @attribute sour {0,1}
            @attribute bitter {0,1}
            @data
            """;

    private record Result(int code, String out, String err) {}

    @TempDir
    Path folder;

    @BeforeEach
    void writeFiles() throws IOException {
        String rows = IntStream.range(0, 24)
                .mapToObj(i -> "r" + i + "," + i % 2 + "," + i / 2 % 2 + "," + i / 4 % 2 + "," + i % 2 + "," + i / 2 % 2
                        + ",0\n")
                .collect(Collectors.joining());
        Files.writeString(folder.resolve("drinks.arff"), HEADER + rows);
        Files.writeString(folder.resolve("unknown.arff"), HEADER + "u,1,0,0,?,?,?\n");
        Files.writeString(folder.resolve("broken.arff"), HEADER + "r,1,0\n");
        Files.writeString(folder.resolve("plain.arff"), HEADER.replace("'drinks: -C -3'", "drinks") + rows);
        Files.writeString(folder.resolve("new.csv"), "name,\"lime, fresh\",honey\nfirst,0,1\nsecond,1,1\nthird,0,0\n");
        Files.writeString(folder.resolve("lacking.csv"), "ice,honey\n0,1\n");
    }

    /** A word that starts with {@code @} is a file in the test's folder. */
    private Result run(String line) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        String[] args = Stream.of(line.split(" "))
                .map(word ->
                        word.startsWith("@") ? folder.resolve(word.substring(1)).toString() : word)
                .toArray(String[]::new);
        return new Result(
                Main.run(args, new PrintWriter(out), new PrintWriter(err), false, job -> {}),
                out.toString(),
                err.toString());
    }

    private JsonNode json(String line) throws IOException {
        return new ObjectMapper().readTree(run(line + " --format json").out);
    }

    @Test
    void selectPrintsRankedFeaturesAndWarnsOnStandardError() {
        Result result = run("select @drinks.arff -k 1 --scorer chi2 --format csv");
        assertThat(result.out).isEqualTo("label,rank,feature,score\nsweet,1,honey,24.0\nsour,1,\"lime, fresh\",24.0\n");
        assertThat(result.err.lines().filter(line -> line.contains("bitter"))).hasSize(1);
        assertThat(run("select @drinks.arff -k 1 --scorer chi2 --scope global --format csv").out)
                .endsWith("\n,1,honey,12.0\n");
        assertThat(run("select @drinks.arff -k 10").err).contains("all 3 are kept");
        assertThat(run("select @drinks.arff -k 10 --quiet").err).isEmpty();
    }

    @Test
    void selectSaysWhenAListIsOnlyTheFirstColumns() {
        assertThat(run("select @drinks.arff -k 1").err).doesNotContain("No feature scores");
        assertThat(run("select @drinks.arff -k 1 --ignore honey").err)
                .contains("No feature scores above 0 for 1 of 3 labels, such as 'sweet'");
    }

    @Test
    void infoAndEvaluateSpeakJson() throws IOException {
        assertThat(json("info @drinks.arff").get("cardinality").asDouble()).isEqualTo(1);
        JsonNode result = json("evaluate @drinks.arff -k 1 --learner j48 --empty-labels zero --per-label");
        assertThat(result.at("/measures/micro_f1/mean").asDouble()).isEqualTo(1);
        assertThat(result.at("/measures/macro_f1/mean").asDouble()).isCloseTo(2 / 3.0, within(1e-12));
        assertThat(result.at("/seconds/training").asDouble()).isPositive();
        assertThat(result.at("/per_label/1/tp").asInt()).isEqualTo(12);
        assertThat(json("evaluate @drinks.arff --test @drinks.arff")
                        .at("/measures/micro_f1/std")
                        .isNull())
                .isTrue();
        assertThat(run("evaluate @drinks.arff --learner j48").out).contains("leave out a label that is never true");
    }

    @Test
    void crossValidatedPredictionsAreInInputOrder() throws IOException {
        run("evaluate @drinks.arff -k 1 --learner j48 --predictions @p.csv");
        assertThat(Files.readString(folder.resolve("p.csv")))
                .isEqualTo("sweet,sour,bitter\n" + "0,0,0\n1,0,0\n0,1,0\n1,1,0\n".repeat(6));
    }

    @ParameterizedTest
    @ValueSource(strings = {"logistic", "j48"})
    void aTrainedModelPredictsAnotherFormatByColumnName(String learner) {
        assertThat(run("train @drinks.arff -k 1 --model @m.mlfs --learner " + learner).out)
                .contains("reads 2 of 3 features");
        assertThat(run("predict @new.csv --model @m.mlfs").out).isEqualTo("sweet,sour,bitter\n1,0,0\n1,1,0\n0,0,0\n");
        assertThat(run("predict @new.csv --model @m.mlfs --id name --tags --explain")
                        .out
                        .lines())
                .zipSatisfy(
                        List.of(
                                "name,tags,explanation",
                                "first,sweet,sweet (honey)",
                                "second,sweet;sour,\"sweet (honey); sour (lime, fresh)\"",
                                "third,,"),
                        (line, columns) -> assertThat(line + ",").startsWith(columns + ","));
        assertThat(run("predict @new.csv --model @m.mlfs --probabilities")
                        .out
                        .lines()
                        .skip(1)
                        .findFirst()
                        .orElseThrow())
                .matches("(1\\.0|0\\.[5-9]\\d*),0\\.[0-4]\\d*,0\\.0");
        Result lacking = run("predict @lacking.csv --model @m.mlfs");
        assertThat(lacking.code).isEqualTo(2);
        assertThat(lacking.out).isEmpty();
        assertThat(lacking.err).contains("lime, fresh");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            evaluate @absent.arff | absent.arff
            evaluate @broken.arff | broken.arff
            evaluate @plain.arff | --labels
            evaluate @unknown.arff | no ground truth
            train @unknown.arff --model @m.mlfs | no ground truth
            evaluate @unknown.arff --test @drinks.arff | no ground truth
            evaluate @drinks.arff --test @unknown.arff | no ground truth
            evaluate @drinks.arff -k 0 | at least 1
            evaluate @drinks.arff -k 1 -k 2 | once
            evaluate @drinks.arff --learner j84 | Did you mean 'j48'
            evaluate @drinks.arff --learner weka.classifiers.Absent | naive-bayes
            evaluate @drinks.arff --learner weka.classifiers.functions.LinearRegression | another --learner
            evaluate @drinks.arff --scorer weka.attributeSelection.CfsSubsetEval | one by one
            evaluate @drinks.arff --lerner j48 | Did you mean '--learner'
            evaluate @drinks.arff --folds 25 | only 24 rows
            evaluate @drinks.arff --predictions @absent/p.csv | folder does not exist
            evaluate @drinks.arff --predictions @drinks.arff | overwrite
            evaluate @drinks.arff --test @drinks.arff --folds 3 | --test replaces
            evaluate @drinks.arff --test @drinks.arff --groups id | --test replaces
            evaluate @drinks.arff --order random | --method chain
            evaluate @drinks.arff --method chain --order sweet,suor,bitter | Did you mean 'sour'
            evaluate @drinks.arff --method chain --order sweet,sour | leaves out bitter
            evaluate @drinks.arff --method chain --order sweet,sweet | twice
            evaluate @drinks.arff --method chain --scope global | --scope local
            evaluate @drinks.arff --method chain --auto | cannot go with
            evaluate @drinks.arff --method mlknn --learner j48 | cannot go with
            evaluate @drinks.arff --optimize macro_f1 --learner j48 | Add --auto
            evaluate @drinks.arff --learner j48 --learner ibk | Add --auto
            evaluate @drinks.arff --balanced --learner libsvm | cannot take weights
            evaluate @drinks.arff --decide top:0 | whole number
            evaluate @drinks.arff --fold-file @absent.txt | Cannot read the folds
            evaluate @drinks.arff --fold-file @new.csv | none is named 'fold'
            evaluate @drinks.arff --fold-column id --folds 3 | --fold-column replaces
            evaluate @drinks.arff --probabilities | Add --predictions
            evaluate @drinks.arff --model @m.mlfs -k 2 | -k cannot go with --model
            evaluate @drinks.arff --model @new.csv --report @new.csv | overwrite
            decide @m.mlfs | Nothing is to be changed
            decide @m.mlfs @new.csv --top 1 | extra argument
            decide @m.mlfs --threshold 1.5 | from 0 to 1
            decide @m.mlfs --precision 0.9 | --validation
            decide @m.mlfs --top 1 --threshold 0.3 | cannot go with
            train @drinks.arff | --model
            train @drinks.arff --model @absent/m.mlfs | folder does not exist
            predict @drinks.arff --model @drinks.arff | model
            select | DATA
            compare @drinks.arff | Python
            selct @drinks.arff | Did you mean 'select'
            """)
    void badInputExitsTwoWithOneMessageAndLeavesNoFile(String line, String cause) throws IOException {
        Result result = run(line + " --quiet");
        assertThat(result.code).isEqualTo(2);
        assertThat(result.out).isEmpty();
        assertThat(result.err.lines())
                .singleElement()
                .asString()
                .startsWith("error: ")
                .contains(cause);
        assertThat(folder.toFile().list()).hasSize(6);
    }

    @ParameterizedTest
    @ValueSource(strings = {"info", "select", "evaluate", "train", "decide", "predict"})
    void helpListsACommandsOptions(String command) {
        assertThat(run(command + " --help").out).contains("Usage: mlfs " + command, "--threads");
        assertThat(run("--help").out).contains(command);
    }

    private void write(String name, String header, int count, IntFunction<String> row) throws IOException {
        Files.writeString(
                folder.resolve(name),
                IntStream.range(0, count).mapToObj(row).collect(Collectors.joining("\n", header + "\n", "\n")));
    }

    @Test
    void aLabelThatNoTestRowKnowsIsNamedAndNotMeasured() throws IOException {
        write(
                "wrong.csv",
                "honey,\"lime, fresh\",ice,sweet,Sour,Bitter",
                4,
                i -> i % 2 + ",0,0," + (1 - i % 2) + ",1,1");
        String command = "evaluate @drinks.arff -k all --test @wrong.csv";
        assertThat(run(command).err).contains("no measure counts them: sour, bitter.");
        assertThat(json(command).at("/measures/macro_f1/mean").asDouble(-1)).isZero();
    }

    /** Counts too rare for MDL to cut, so that scoring their presence gives another ranking. */
    @Test
    void autoIsReportedAsItIsTrained() throws IOException {
        Random random = new Random(1);
        write(
                "counts.csv",
                IntStream.range(0, 32).mapToObj(i -> "c" + i).collect(Collectors.joining(",")),
                90,
                row -> IntStream.range(0, 32)
                        .mapToObj(i ->
                                "" + (i >= 30 ? random.nextInt(2) : random.nextInt(8) > 0 ? 0 : 1 + random.nextInt(9)))
                        .collect(Collectors.joining(",")));
        String options = " @counts.csv --labels -2 -k 3 --scope global";
        JsonNode set = json("select" + options + " --auto").get("global");
        assertThat(set)
                .isEqualTo(json("select" + options + " --binarize").get("global"))
                .isNotEqualTo(json("select" + options).get("global"));
        for (String model :
                List.of(options + " --auto", " @counts.csv --labels -2 -k 1 --scorer bns --decide metalabeler")) {
            assertThat(json("evaluate" + model + " --test @counts.csv")
                            .get("distinct_features")
                            .asInt())
                    .isEqualTo(json("train" + model + " --model @m.mlfs")
                            .get("used_features")
                            .asInt());
        }
    }

    @Test
    void ownFoldsComeFromAColumnOrAFileAndAreWrittenBack() throws IOException {
        IntFunction<String> fold = i -> i == 0 ? "-1" : i < 9 ? "10" : "9";
        write("own.csv", "x,part,y", 20, i -> (i % 2 ^ (i % 7 == 0 ? 1 : 0)) + "," + fold.apply(i) + "," + i % 2);
        write("folds.txt", "split", 20, i -> fold.apply(i) + ".0");
        String command = "evaluate @own.csv --labels y -k all ";
        JsonNode byColumn = json(command + "--fold-column part --predictions @p.csv --show-fold --probabilities");
        assertThat(byColumn.get("folds").asInt()).isEqualTo(2);
        List<String> lines = Files.readAllLines(folder.resolve("p.csv"));
        assertThat(lines).hasSize(21).startsWith("fold,y", "-1,");
        assertThat(lines.get(2)).matches("10,0\\.[5-9]\\d+");
        assertThat(lines.get(11)).matches("9,0\\.[0-4]\\d+");
        for (String file : List.of("@folds.txt", "@p.csv")) {
            assertThat(json(command + "--ignore part --fold-file " + file).get("per_fold"))
                    .isEqualTo(byColumn.get("per_fold"));
        }
        assertThat(run("evaluate @drinks.arff --fold-file @folds.txt").err).contains("has 24");
    }

    @ParameterizedTest
    @ValueSource(strings = {"-k 1", "--budget 1", "-k 2 --method mlknn"})
    void aSavedModelAndAValidationFileMeasureAsATestFileDoes(String options) throws IOException {
        write(
                "later.csv",
                "honey,\"lime, fresh\",ice,sweet,sour,bitter",
                9,
                i -> i % 2 + "," + i % 3 / 2 + ",0," + i / 4 % 2 + ",1,0");
        run("train @drinks.arff --model @m.mlfs " + options);
        JsonNode tested =
                json("evaluate @drinks.arff --test @later.csv " + options).get("measures");
        assertThat(tested.at("/micro_f1/mean").asDouble()).isStrictlyBetween(0.0, 1.0);
        assertThat(json("evaluate @later.csv --model @m.mlfs").get("measures")).isEqualTo(tested);
        assertThat(json("evaluate @drinks.arff --test @drinks.arff --validation @later.csv " + options)
                        .get("validation"))
                .isEqualTo(tested);
    }

    @Test
    void aFeatureThatCountsAgainstALabelSaysSo() throws IOException {
        write("plain.csv", "spice,plain", 40, i -> i % 2 + "," + (1 - i % 2));
        String data = " @plain.csv --labels plain";
        assertThat(run("select -k 1" + data).out).containsPattern("spice +1.0000 +against");
        assertThat(run("train" + data + " --learner logistic --model @m.mlfs").out)
                .contains("spice -");
        double weight = json("select" + data + " --weights")
                .at("/labels/0/features/0/weight")
                .asDouble();
        assertThat(weight).isNegative();
        assertThat(run("select" + data + " --weights --format csv").out)
                .startsWith("label,rank,feature,score,weight,term,shape\nplain,1,spice,")
                .endsWith("," + weight + ",spice,\n")
                .isEqualTo(run("info @m.mlfs --format csv").out);
    }

    @Test
    void decideSavesAModelThatDecidesOtherwise() throws IOException {
        run("train @drinks.arff -k 1 --learner logistic --model @m.mlfs");
        run("decide @m.mlfs --top 1 --out @top.mlfs");
        assertThat(run("predict @new.csv --model @top.mlfs").out.lines().skip(1))
                .hasSize(3)
                .allMatch(line -> line.replaceAll("[0,]", "").equals("1"));
        Result unheld =
                run("decide @top.mlfs --threshold sour=0.01 --precision 0.7 --validation @drinks.arff --out @m.mlfs");
        assertThat(unheld.err).contains("cannot be held for 1 of 3 labels", "bitter");
        assertThat(run("predict @new.csv --model @m.mlfs").out).isEqualTo("sweet,sour,bitter\n1,1,0\n1,1,0\n0,1,0\n");
        assertThat(run("decide @m.mlfs --threshold suor=0.2").err).contains("Did you mean 'sour'");
    }

    @Test
    void thePageFindsAPlantedErrorAndKeepsUsersTextAsText() throws IOException {
        write(
                "notes.csv",
                "id,text,tags",
                60,
                i -> "n" + i + "," + (i % 2 == 0 ? "goal <script>" : "vote %s") + ","
                        + (i % 2 == 0 ^ i == 17 ? "<i>sport" : "politics"));
        String data = " @notes.csv --label-list tags --text text --id id";
        run("evaluate" + data + " -k all --report @cv.html");
        String page = Files.readString(folder.resolve("cv.html"));
        assertThat(page).doesNotContain("<script", "<i>").contains("<h3>&lt;i&gt;sport</h3>", "class=\"curve\"");
        assertThat(page.substring(page.indexOf("mislabelled"), page.indexOf("Each label"))
                        .split("<td>n"))
                .hasSize(3)
                .satisfies(parts -> assertThat(List.of(parts).subList(1, 3)).allMatch(part -> part.startsWith("17<")));

        run("train" + data + " -k all --model @m.mlfs");
        run("evaluate @notes.csv --model @m.mlfs --report @saved.html");
        assertThat(folder.resolve("saved.html"))
                .content()
                .contains("<td class=number>18<", "vote %s")
                .doesNotContain("mislabelled");
    }

    @Test
    void predictDoesNotReadLabels() throws IOException {
        write("todo.csv", "honey,\"lime, fresh\",sweet", 1, i -> "1,0,todo");
        run("train @drinks.arff -k 1 --model @m.mlfs");
        assertThat(run("predict @todo.csv --model @m.mlfs --tags").out.lines()).containsExactly("tags", "sweet");
    }

    @ParameterizedTest
    @ValueSource(strings = {"logistic", "j48"})
    void everyValueOfACategoryCanBeAReason(String learner) throws IOException {
        List<String> colours = List.of("blue,1,0", "green,0,0", "red,0,1");
        write("colours.csv", "colour,cold,warm", 30, i -> colours.get(i % 3));
        run("train @colours.csv --labels -2 --model @m.mlfs --learner " + learner);
        assertThat(run("predict @colours.csv --model @m.mlfs --tags --explain").out)
                .contains("cold (colour=blue)", "warm (colour=red)");
    }

    @Test
    void aChainIsExplainedByWhatItsLinksWereTold() throws IOException {
        write("links.csv", "x,first,second", 60, i -> (i < 30 ^ i % 5 == 0 ? 1 : 0) + (i < 30 ? ",1,1" : ",0,0"));
        run("train @links.csv --labels -2 -k 1 --method chain --decide top:1 --model @m.mlfs");
        assertThat(run("predict @links.csv --model @m.mlfs --tags --explain").out)
                .contains("second,second (first)");
    }

    @Test
    void aColumnOfTinyNumbersGivesAModelThatOpens() throws IOException {
        write("tiny.csv", "x,y", 20, i -> (1 + i % 2) + "e-310," + i % 2);
        run("train @tiny.csv --labels y --model @m.mlfs");
        assertThat(run("predict @tiny.csv --model @m.mlfs").out.lines()).hasSize(21);
    }

    @Test
    void theLabelsFileIsNotOverwritten() throws IOException {
        Path xml = Files.writeString(
                folder.resolve("plain.xml"), "<labels><label name='sweet'/><label name='sour'/></labels>");
        assertThat(run("evaluate @plain.arff --predictions @plain.xml").err).contains("would overwrite");
        assertThat(xml).content().startsWith("<labels>");
    }

    @ParameterizedTest
    @CsvSource({
        "evaluate @drinks.arff --aggregation max, add --scope global",
        "train @drinks.arff --aggregation max --model @m.mlfs, add --scope global",
        "select @drinks.arff --learner j48, select trains nothing",
        "select @drinks.arff --method chain -k 99, more than there are features",
        "evaluate @drinks.arff --sample 10 --predictions @p.csv, Add --id COLUMN"
    })
    void saysWhenAnOptionCannotDoWhatItSeemsTo(String command, String message) {
        assertThat(run(command).err).contains(message);
    }
}
