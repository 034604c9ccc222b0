package mlfs.explorer.input;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import mlfs.common.Job;
import mlfs.common.Options;
import mlfs.io.ReadOptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import weka.core.DenseInstance;
import weka.core.Instances;
import weka.core.SparseInstance;

class PreprocessSourceTest {
    private static final String ARFF = """
            @relation 'd: -C -2'
            @attribute 'it\\'s é' numeric
            @attribute 7 {0,1}
            @attribute colour {red,'dark green'}
            @attribute a {0,1}
            @attribute b {0,1}
            @data
            0.5,1,red,1,0
            ?,0,'dark green',0,1
            """;

    @TempDir
    private Path folder;

    private static Instances instances() throws Exception {
        return new Instances(new StringReader(ARFF));
    }

    private static LoadedData read(Instances instances, Path origin) {
        return new PreprocessSource(instances, origin)
                .read(Options.DEFAULTS, Job.silent())
                .orElseThrow();
    }

    @Test
    void namesItsOriginOnlyWhileThatHoldsTheSameData() throws Exception {
        Path origin = Files.writeString(folder.resolve("d.arff"), ARFF);
        assertThat(read(instances(), origin).files()).containsExactly(origin);

        List<Consumer<Instances>> edits = List.of(
                data -> data.get(0).setValue(0, Math.nextUp(0.5)),
                data -> data.get(0).setValue(4, 1),
                data -> data.get(1).setWeight(2),
                data -> data.swap(0, 1),
                data -> data.delete(1),
                data -> data.deleteAttributeAt(1),
                data -> data.renameAttribute(2, "color"));
        for (Consumer<Instances> edit : edits) {
            Instances edited = instances();
            edit.accept(edited);
            assertThat(read(edited, origin).files()).isEmpty();
        }
    }

    @Test
    void takesTheXmlBesideItsOriginOnlyIfThatFits() throws Exception {
        Path origin = Files.writeString(folder.resolve("d.arff"), ARFF);
        Files.writeString(folder.resolve("d.xml"), "<labels><label name='7'/></labels>");
        assertThat(read(instances(), origin).data().hierarchy().names()).containsExactly("7");

        Files.writeString(folder.resolve("d.xml"), "<labels><label name='other'/></labels>");
        LoadedData byHeader = read(instances(), origin);
        assertThat(byHeader.data().hierarchy().names()).containsExactly("a", "b");
        assertThat(byHeader.files()).containsExactly(origin);
    }

    @Test
    void savedDataReadsBackExactly() throws Exception {
        Instances data = instances();
        Random random = new Random(1);
        for (int row = 0; row < 300; row++) {
            double[] cells = {Math.scalb(random.nextGaussian(), random.nextInt(2000) - 1000), 0, row % 2, 1, 0};
            double weight = random.nextDouble();
            data.add(row % 3 == 0 ? new SparseInstance(weight, cells) : new DenseInstance(weight, cells));
        }
        Path file = folder.resolve("saved.arff");

        PreprocessSource.save(data, file, Job.silent());

        assertThat(read(data, null).foundIn(file, Job.silent()).files()).containsExactly(file);
    }

    @Test
    void anyTickedColumnsBecomeTheLabels() throws Exception {
        PreprocessSource source = new PreprocessSource(instances(), null);
        for (List<String> ticked : List.of(List.of("7"), List.of("7", "b"), List.of("a", "b"), List.of("a"))) {
            List<String> texts = new LabelsDialog.Choice("", ticked).texts(source.columns(Options.DEFAULTS));
            LoadedData loaded = source.read(Options.DEFAULTS.withAll(ReadOptions.LABELS, texts), Job.silent())
                    .orElseThrow();
            assertThat(loaded.data().hierarchy().names()).isEqualTo(ticked);
        }
    }
}
