package mlfs.mulan;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import mlfs.MixedData;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the example and the manual's Java as a user would, on files that stock MULAN's own loader reads. */
class ExamplesTest {
    @TempDir
    private Path folder;

    @BeforeEach
    void writeData() throws Exception {
        Files.writeString(
                folder.resolve("data.arff"),
                MulanData.of(MixedData.of(MixedData.Kind.MISSING, 100, 1))
                        .getDataSet()
                        .toString());
        Files.writeString(
                folder.resolve("data.xml"),
                MixedData.LABELS.stream()
                        .map(name -> "<label name=\"" + name + "\"/>")
                        .collect(Collectors.joining(
                                "", "<labels xmlns=\"http://mulan.sourceforge.net/labels\">", "</labels>")));
    }

    private String run(Path source, String... arguments) throws Exception {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                source.toAbsolutePath().toString()));
        command.addAll(List.of(arguments));
        Process process = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .start();
        String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        assertThat(process.waitFor()).as(output).isZero();
        return output;
    }

    @Test
    void theExampleRuns() throws Exception {
        String output = run(Path.of("examples/LocalAgainstGlobal.java"), "data.arff", "data.xml", "3", "out.mlfs");

        assertThat(output)
                .containsPattern("LocalFeatureSelectionBR: micro F1 0\\.[5-9]")
                .containsPattern("GlobalFeatureSelection: micro F1 0\\.[5-9]")
                .contains("lemon <- [x");
        assertThat(folder.resolve("out.mlfs")).exists();
    }

    @Test
    void theManualsJavaRuns() throws Exception {
        assertThat(runBlocksOf("docs/java.md")).contains("Hamming Loss", "lemon: {");
        assertThat(folder.resolve("chain.mlfs")).exists();
    }

    @Test
    void theManualsOwnRankersRun() throws Exception {
        assertThat(runBlocksOf("docs/extending.md")).contains("Hamming Loss", "lemon: {");
    }

    private String runBlocksOf(String page) throws Exception {
        String imports = Stream.of(
                        "java.nio.file.*",
                        "java.util.*",
                        "mlfs.data.*",
                        "mlfs.evaluation.measure.*",
                        "mlfs.mulan.*",
                        "mlfs.selection.*",
                        "mlfs.serving.*",
                        "mulan.classifier.*",
                        "mulan.classifier.transformation.*",
                        "mulan.data.*",
                        "mulan.evaluation.*",
                        "weka.attributeSelection.*",
                        "weka.classifiers.trees.*",
                        "weka.core.*")
                .map(name -> "import " + name + ";")
                .collect(Collectors.joining());
        String body = Pattern.compile("(?s)```java\\R(.*?)```")
                .matcher(Files.readString(Path.of(page)))
                .results()
                .map(block -> block.group(1))
                .collect(Collectors.joining());
        Path source = Files.writeString(
                folder.resolve("Manual.java"),
                imports + "class Manual { public static void main(String[] a) throws Exception {\n" + body + "}}");
        return run(source);
    }
}
