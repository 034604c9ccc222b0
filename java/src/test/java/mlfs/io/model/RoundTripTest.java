package mlfs.io.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import mlfs.MixedData;
import mlfs.MixedData.Kind;
import mlfs.common.InputException;
import mlfs.data.Column;
import mlfs.data.Dataset;
import mlfs.data.Feature;
import mlfs.data.Hierarchy;
import mlfs.data.Schema;
import mlfs.learning.Model;
import mlfs.learning.NodeScores;
import mlfs.learning.weka.WekaModel;
import mlfs.options.StoredOptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import weka.classifiers.rules.ZeroR;
import weka.classifiers.trees.J48;
import weka.core.Instances;
import weka.core.SerializationHelper;

class RoundTripTest {
    private static Model assertSurvives(Model model, Dataset rows) {
        Model opened = ModelFile.fromBytes(ModelFile.toBytes(model), false);
        assertThat(Models.confidences(opened, rows)).isDeepEqualTo(Models.confidences(model, rows));
        assertThat(opened.usedFeatures()).isEqualTo(model.usedFeatures());
        assertThat(opened)
                .usingRecursiveComparison()
                .comparingOnlyFields("features.schema", "provenance", "estimate")
                .isEqualTo(model);
        assertThat(opened.global()).usingRecursiveComparison().isEqualTo(model.global());
        for (int label = 0; label < rows.labelCount(); label++) {
            assertThat(opened.features(label)).usingRecursiveComparison().isEqualTo(model.features(label));
        }
        return opened;
    }

    @ParameterizedTest
    @ValueSource(strings = {"logistic", "linear-svm", "j48", "naive-bayes", "ibk", "libsvm", "adaboost"})
    void everyNamedLearnerOpensWithoutTrustOnEveryKindOfData(String learner) {
        for (Kind kind : Kind.values()) {
            Model model = Models.train(MixedData.of(kind, 80, 1), "learner=" + learner);
            Dataset rows = MixedData.of(kind, 30, 2);
            // Twice, because predicting leaves things behind in some classifiers.
            assertSurvives(assertSurvives(model, rows), rows);
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "trees.J48 -B -U",
                "bayes.NaiveBayes -K",
                "lazy.IBk -K 3 -I",
                "functions.LibSVM -Z -B -K 0",
                "meta.AdaBoostM1 -W weka.classifiers.trees.J48"
            })
    void soDoTheirCommonVariants(String commandLine) {
        assertSurvives(Models.train(Models.DATA, "learner=weka.classifiers." + commandLine), Models.DATA);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "method=lcn",
                "method=br",
                "scope=global;aggregation=max",
                "method=chain;order=random;k=14",
                "method=chain;learner=j48;k=14",
                "method=mlknn",
                "method=ml-c45",
                "method=adaboost-mh",
                "method=mlknn;decide=metalabeler",
                "auto=true;learner=logistic|naive-bayes",
                "decide=top:2",
                "decide=metalabeler",
                "decide=metalabeler;scope=global;learner=naive-bayes",
                "k=all;balanced=true"
            })
    void everyKindOfModelSurvives(String options) {
        assertSurvives(Models.train(MixedData.asTree(Models.DATA), options), MixedData.of(Kind.MISSING, 30, 2));
    }

    @ParameterizedTest
    @ValueSource(strings = {"logistic", "j48", "naive-bayes", "ibk", "libsvm"})
    void oddNamesLongValuesAndConstantLabelsSurvive(String learner) {
        Dataset plain = MixedData.of(Kind.NOMINAL, 60, 1);
        List<Feature> features = new ArrayList<>(plain.schema().features());
        features.set(0, Feature.nominal("\"é\n😀\\", List.of("a".repeat(300), "", "b".repeat(300))));
        features.set(1, Feature.nominal("only", List.of("one")));
        features.set(2, Feature.word("plot", "naïve"));
        List<Column> columns = new ArrayList<>(plain.features());
        columns.set(1, Column.EMPTY);
        columns.set(2, columns.get(2).presence());
        List<Column> labels = new ArrayList<>(plain.labels());
        labels.set(3, Column.EMPTY);
        Dataset data = plain.withFeatures(features, columns).withLabels(plain.hierarchy(), labels);

        assertSurvives(Models.train(data, "k=all;learner=" + learner), data);
    }

    @Test
    void aDeepTreeSurvives() {
        // Each word marks a few positive rows of its own, so the tree is one long branch.
        int words = 200;
        Dataset data = new Dataset(
                "deep",
                new Schema(
                        IntStream.range(0, words)
                                .mapToObj(word -> Feature.zeroOne("w" + word))
                                .toList(),
                        Hierarchy.flat(List.of("y"))),
                8 * words,
                IntStream.range(0, words)
                        .mapToObj(word -> Column.ones(new int[] {2 * word, 2 * word + 1}))
                        .toList(),
                List.of(Column.ones(IntStream.range(0, 2 * words).toArray())));
        Model opened = assertSurvives(Models.train(data, "k=all;learner=j48"), data);

        WekaModel tree =
                (WekaModel) ((NodeScores) opened.scores()).nodes().get(0).model();
        assertThat(((J48) tree.classifier()).measureNumLeaves()).isEqualTo(words + 1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"logistic", "j48", "naive-bayes", "ibk", "libsvm", "adaboost"})
    void theSameModelGivesTheSameBytesAndNamesNoFolder(String learner) throws IOException {
        byte[] file = Models.file("learner=" + learner + ";threads=1");

        assertThat(Models.file("seed=1;threads=3;encoding=latin1;labels=/somewhere/labels.xml;learner=" + learner))
                .isEqualTo(file);
        for (byte[] entry : Models.entries(file).values()) {
            assertThat(new String(entry, StandardCharsets.ISO_8859_1)).doesNotContain(System.getProperty("user.dir"));
        }
    }

    @Test
    void keepsTheOptionsThatWereGiven() {
        byte[] file = Models.file("scorer=chi2;learner=j48;ngrams=2;text=plot|title;scope=local;id=name;threads=1");

        assertThat(StoredOptions.of(ModelFile.fromBytes(file, false)).arguments())
                .isEqualTo(List.of("--text plot --text title --ngrams 2 -k 5 --scorer chi2 --learner j48".split(" ")));
    }

    @Test
    void plainWekaReadsAClassifierAndItsHeader() throws Exception {
        byte[] entry = Models.entries(Models.file("learner=j48")).get("nodes/0.model");

        Object[] objects = SerializationHelper.readAll(new ByteArrayInputStream(entry));

        assertThat(objects[0]).isInstanceOf(J48.class);
        assertThat(((Instances) objects[1]).classAttribute().name()).isEqualTo("fruit");
    }

    @Test
    void aFailedSaveLeavesTheOldFileWhole(@TempDir Path folder) throws IOException {
        Path file = folder.resolve("model.mlfs");
        Model old = Models.train(Models.DATA, "learner=logistic");
        ModelFile.save(old, file);
        Model unsavable = Models.train(Models.DATA, "learner=" + Unsavable.class.getName());

        assertThatThrownBy(() -> ModelFile.save(unsavable, file))
                .isInstanceOf(InputException.class)
                .hasMessageContainingAll(file.toString(), "cannot serialise");

        assertThat(Files.readAllBytes(file)).isEqualTo(ModelFile.toBytes(old));
        assertThat(folder.toFile().list()).containsExactly("model.mlfs");
        assertThat(Models.confidences(ModelFile.load(file, false), Models.DATA))
                .isDeepEqualTo(Models.confidences(old, Models.DATA));
    }

    /** Can be copied before it is trained, but not after. */
    public static final class Unsavable extends ZeroR {
        private static final long serialVersionUID = 1L;
        private List<Object> learnt = List.of();

        @Override
        public void buildClassifier(Instances instances) throws Exception {
            super.buildClassifier(instances);
            learnt = Collections.nCopies(learnt.size() + 1, new Object());
        }
    }
}
