package mlfs.mulan;

import static mlfs.mulan.MulanData.confidences;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import mlfs.MixedData;
import mlfs.MixedData.Kind;
import mlfs.common.Job;
import mlfs.common.Options;
import mlfs.common.WekaObjects;
import mlfs.data.Dataset;
import mlfs.io.DataFiles;
import mlfs.io.ReadOptions;
import mlfs.io.model.ModelFile;
import mlfs.learning.Estimate;
import mlfs.learning.Model;
import mlfs.options.LearnOptions;
import mlfs.options.Recipes;
import mlfs.options.SelectOptions;
import mlfs.selection.LocalRanker;
import mlfs.selection.Ranking;
import mulan.classifier.ModelInitializationException;
import mulan.classifier.transformation.BinaryRelevance;
import mulan.data.MultiLabelInstances;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import weka.attributeSelection.CfsSubsetEval;
import weka.attributeSelection.InfoGainAttributeEval;
import weka.classifiers.trees.J48;
import weka.classifiers.trees.REPTree;
import weka.core.DenseInstance;
import weka.core.Instance;
import weka.core.Instances;
import weka.core.Utils;

class FeatureSelectionLearnerTest {
    private static final Dataset DATA = MixedData.of(Kind.MISSING, 80, 1);

    @TempDir
    private Path folder;

    private Path file;
    private MultiLabelInstances data;
    private final LocalFeatureSelectionBR learner =
            new LocalFeatureSelectionBR(new J48(), new InfoGainAttributeEval(), 2);

    @BeforeEach
    void prepare() throws Exception {
        file = folder.resolve("model.mlfs");
        data = MulanData.of(DATA);
    }

    @ParameterizedTest
    @ValueSource(strings = {"br", "chain", "mlknn", "ml-c45", "adaboost-mh"})
    void optionsGiveTheCoresModelAndItsFile(String method) throws Exception {
        LocalFeatureSelectionBR own = new LocalFeatureSelectionBR();
        own.setOption("method", method);
        own.setOption("k", "50%");
        own.build(data);
        own.save(file);
        Options options =
                Options.DEFAULTS.withText(SelectOptions.METHOD, method).withText(SelectOptions.K, "50%");
        Model core = Recipes.trainer(options).train(DATA, Job.silent());

        assertThat(Files.readAllBytes(file)).isEqualTo(ModelFile.toBytes(core));
        double[][] byLabel = core.predict(DATA, Job.silent()).confidences();
        double[][] byRow = confidences(FeatureSelectionLearner.load(file), data.getDataSet());
        for (int cell = 0; cell < 4 * byRow.length; cell++) {
            assertThat(byRow[cell / 4][cell % 4]).isEqualTo(byLabel[cell % 4][cell / 4]);
        }
    }

    @Test
    void namesTheFeaturesThatWekaRanksHighest() throws Exception {
        learner.build(data);
        var transformation = new LocalFeatureSelectionTransformation(data, Map.of("k", "all"));
        Instances problem = transformation.transformInstances(3);
        InfoGainAttributeEval weka = new InfoGainAttributeEval();
        weka.buildEvaluator(problem);
        double[] scores = new double[12];
        for (int feature = 0; feature < scores.length; feature++) {
            scores[feature] = -weka.evaluateAttribute(feature);
        }
        int[] order = Utils.stableSort(scores);

        assertThat(learner.getSelectedFeatures().keySet()).containsExactlyElementsOf(MixedData.LABELS);
        assertThat(learner.getSelectedFeatures().get("red").keySet()).containsExactly("x" + order[0], "x" + order[1]);
    }

    @Test
    void matchesAttributesByNameAndAnswersInTheirOrder() throws Exception {
        learner.build(data);
        double[] expected = learner.makePrediction(data.getDataSet().get(0)).getConfidences();
        Instances reversed = MulanData.reordered(data.getDataSet(), "last-first");
        Instance alone = new DenseInstance(data.getDataSet().get(0));

        assertThat(learner.makePrediction(reversed.get(0)).getConfidences())
                .containsExactly(expected[3], expected[2], expected[1], expected[0]);
        assertThat(learner.makePrediction(alone).getConfidences()).isEqualTo(expected);

        String needed =
                learner.getSelectedFeatures().get("red").keySet().iterator().next();
        reversed.deleteAttributeAt(reversed.attribute(needed).index());
        assertThatIllegalArgumentException()
                .isThrownBy(() -> learner.makePrediction(reversed.get(0)))
                .withMessageContaining("lacks the column '" + needed + "'");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> learner.makePrediction(new DenseInstance(3)))
                .withMessageContaining("3 attributes, but 16");
    }

    @Test
    void withoutALearnerItTunesItselfAndSaysHowWell() throws Exception {
        LocalFeatureSelectionBR learner = new LocalFeatureSelectionBR();
        learner.build(data);
        Estimate core = Recipes.trainer(Options.DEFAULTS)
                .train(MulanView.toDataset(data, Job.silent()), Job.silent())
                .estimate();
        assertThat(learner.getEstimate())
                .isEqualTo(Map.of("measure", "micro_f1", "value", core.value(), "constant", core.constant()));

        learner.setOption("learner", "logistic");
        learner.build(data);

        assertThat(learner.getEstimate()).isEmpty();
    }

    @Test
    void aModelOfTextReadsAStringAttribute() throws Exception {
        Path csv = Files.writeString(
                folder.resolve("notes.csv"), "note,sour,sweet\n" + "a lemon,1,0\nsome honey,0,1\n".repeat(10));
        Options options = Options.DEFAULTS
                .withText(ReadOptions.TEXT, "note")
                .withText(ReadOptions.LABELS, "sour,sweet")
                .withText(LearnOptions.LEARNER, "logistic")
                .withText(SelectOptions.K, "all");
        ModelFile.save(
                Recipes.trainer(options).train(DataFiles.read(List.of(csv), options, Job.silent()), Job.silent()),
                file);
        Instances rows =
                new Instances(new StringReader("@relation r\n@attribute note string\n@data\n'Lemon tea'\nHoney"));

        FeatureSelectionLearner opened = FeatureSelectionLearner.load(file);

        assertThat(opened.makePrediction(rows.get(0)).getBipartition()).containsExactly(true, false);
        assertThat(opened.makePrediction(rows.get(1)).getBipartition()).containsExactly(false, true);
    }

    @Test
    void anUntrustedFileNeverChoosesAClassToRun() throws Exception {
        learner.build(data);
        learner.save(file);
        FeatureSelectionLearner opened = FeatureSelectionLearner.load(file);

        assertThatIllegalArgumentException()
                .isThrownBy(() -> opened.build(data))
                .withMessageContaining("with trust");
        assertThat(confidences(opened, data.getDataSet())).isDeepEqualTo(confidences(learner, data.getDataSet()));
        opened.setOption("learner", "j48");
        opened.setOption("scorer", "infogain");
        opened.build(data);
        assertThat(confidences(opened, data.getDataSet())).isDeepEqualTo(confidences(learner, data.getDataSet()));

        learner.setOption("learner", REPTree.class.getName());
        learner.build(data);
        learner.save(file);
        assertThatIllegalArgumentException().isThrownBy(() -> FeatureSelectionLearner.load(file));
        assertThat(confidences(FeatureSelectionLearner.load(file, true), data.getDataSet()))
                .isDeepEqualTo(confidences(learner, data.getDataSet()));
    }

    @Test
    void mistakesAreNamedAtOnceAndWarningsAreKept() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> new LocalFeatureSelectionBR(new J48(), new InfoGainAttributeEval(), 0))
                .withMessageContaining("at least 1");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> new LocalFeatureSelectionLCN(new J48(), new CfsSubsetEval(), 1))
                .withMessageContaining("attribute evaluator");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> learner.setOption("scoer", "chi2"))
                .withMessageContaining("Did you mean 'scorer'");
        assertThatThrownBy(() -> learner.save(file)).isInstanceOf(ModelInitializationException.class);

        learner.setOption("k", "99");
        learner.build(data);
        assertThat(learner.getNotices()).singleElement().asString().contains("all 12 are kept");
    }

    @Test
    void theTransformationWithPlainWekaGivesTheLearnersAnswers() throws Exception {
        MultiLabelInstances tree = MulanData.of(MixedData.asTree(DATA));
        var transformation = new LocalFeatureSelectionTransformation(tree, new InfoGainAttributeEval(), 3);
        LocalFeatureSelectionLCN whole = new LocalFeatureSelectionLCN(new J48(), new InfoGainAttributeEval(), 3);
        whole.build(tree);
        Instances citrus = transformation.transformInstances(1);
        J48 own = new J48();
        own.buildClassifier(citrus);

        assertThat(citrus).hasSize(DATA.labels().get(0).size());
        assertThat(citrus.numAttributes()).isEqualTo(4);
        assertThat(transformation.getSelectedFeatures(1))
                .isEqualTo(whole.getSelectedFeatures().get("citrus"));
        for (Instance row : tree.getDataSet()) {
            double[] expected = whole.makePrediction(row).getConfidences();
            double probability = own.distributionForInstance(transformation.transformInstance(row, 1))[1];
            // The path's probability, unless that would lie on the other side of the decision.
            boolean predicted = Math.min(probability, expected[0]) >= 0.5;
            assertThat(expected[1] >= 0.5).isEqualTo(predicted);
            if (probability * expected[0] >= 0.51) {
                assertThat(expected[1]).isCloseTo(probability * expected[0], within(1e-12));
            }
        }
        assertThatIllegalArgumentException()
                .isThrownBy(() -> transformation.transformInstances(12))
                .withMessageContaining("from 0 to 3");
    }

    @Test
    void aModelThatIsCutDownToABudgetReadsWholeInstances() {
        LocalFeatureSelectionBR learner = new LocalFeatureSelectionBR();
        learner.setOption("budget", "1");
        learner.build(data);
        Dataset rows = MulanView.toDataset(data, Job.silent());
        Model model =
                Recipes.trainer(Options.DEFAULTS.with(LearnOptions.BUDGET, 1)).train(rows, Job.silent());
        assertThat(model.schema().features()).hasSizeLessThan(rows.featureCount());
        assertThat(learner.makePrediction(data.getDataSet().get(3)).getConfidences())
                .containsExactly(model.predict(rows, Job.silent()).confidences(3), within(1e-12));
    }

    @Test
    void aPanelOfOneKeptColumnReadsNoOther() {
        int kept = data.getFeatureIndices()[1];
        LocalFeatureSelectionBR learner = new LocalFeatureSelectionBR();
        learner.setOption("columns", "1");
        learner.setOption("keep", data.getDataSet().attribute(kept).name());
        learner.build(data);
        Instance row = data.getDataSet().get(0);
        double[] expected = learner.makePrediction(row).getConfidences();
        for (Instance other : data.getDataSet().subList(1, 10)) {
            other.setValue(kept, row.value(kept));
            assertThat(learner.makePrediction(other).getConfidences()).containsExactly(expected);
        }
    }

    @Test
    void theTransformationKeepsItsNotices() {
        data.getDataSet().forEach(row -> row.setValue(data.getLabelIndices()[0], 0));
        assertThat(new LocalFeatureSelectionTransformation(data, new InfoGainAttributeEval(), 999).getNotices())
                .anyMatch(notice -> notice.contains("more than there are features"))
                .anyMatch(notice -> notice.contains("only one class"));
    }

    @Test
    void aRankerOfTheUsersOwnSurvivesCopying() throws Exception {
        LocalRanker second = (task, problem) -> new Ranking(new int[] {1}, new double[] {7});
        Map<String, Double> expected = Map.of(DATA.feature(1).name(), 7.0);
        LocalFeatureSelectionBR local = new LocalFeatureSelectionBR(new J48(), new InfoGainAttributeEval(), 1);
        local.setRanker("second", second);
        FeatureSelectionLearner copy = (FeatureSelectionLearner) local.makeCopy();
        copy.build(data);
        assertThat(copy.getSelectedFeatures().values()).containsOnly(expected);
        assertThatThrownBy(() -> WekaObjects.copy(local).build(data)).hasMessageContaining("Serializable");

        var global = new GlobalFeatureSelection(new BinaryRelevance(new J48()), new InfoGainAttributeEval(), 1);
        global.setRanker("second", task -> second.rank(task, null));
        global = (GlobalFeatureSelection) global.makeCopy();
        global.build(data);
        assertThat(global.getSelectedFeatures()).isEqualTo(expected);
        assertThat(new LocalFeatureSelectionTransformation(data, "second", second, 1).getSelectedFeatures(0))
                .isEqualTo(expected);
    }

    @Test
    void positionalLearnersRefuseRowsWithAnotherHeader() throws Exception {
        GlobalFeatureSelection global =
                new GlobalFeatureSelection(new BinaryRelevance(new J48()), new InfoGainAttributeEval(), 3);
        global.build(data);
        var transformation = new LocalFeatureSelectionTransformation(data, new InfoGainAttributeEval(), 3);
        Instance mirrored = MulanData.reordered(data.getDataSet(), "last-first").firstInstance();
        assertThatThrownBy(() -> global.makePrediction(mirrored)).hasMessageContaining("as in training");
        assertThatThrownBy(() -> transformation.transformInstance(mirrored, 0)).hasMessageContaining("as in training");
    }

    @Test
    void theGlobalWrapperNamesLabelsWithOneClass() throws Exception {
        GlobalFeatureSelection global =
                new GlobalFeatureSelection(new BinaryRelevance(new J48()), new InfoGainAttributeEval(), 3);
        int[] labels = data.getLabelIndices();
        data.getDataSet().forEach(row -> row.setValue(labels[0], 0));
        global.build(data);
        assertThat(global.getNotices())
                .anyMatch(notice ->
                        notice.contains(data.getDataSet().attribute(labels[0]).name()));
        data.getDataSet().forEach(row -> IntStream.of(labels).forEach(label -> row.setValue(label, 0)));
        assertThatThrownBy(() -> global.build(data)).hasMessageContaining("No label has both classes");
    }
}
