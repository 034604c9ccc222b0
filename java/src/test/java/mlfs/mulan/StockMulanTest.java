package mlfs.mulan;

import static mlfs.mulan.MulanData.confidences;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import mlfs.MixedData;
import mlfs.MixedData.Kind;
import mlfs.PublicData;
import mlfs.common.Job;
import mlfs.common.Options;
import mlfs.data.Dataset;
import mlfs.evaluation.EvaluateOptions;
import mlfs.evaluation.Evaluation;
import mlfs.evaluation.Experiment;
import mlfs.io.DataFiles;
import mlfs.options.LearnOptions;
import mlfs.options.SelectOptions;
import mulan.classifier.MultiLabelLearner;
import mulan.classifier.meta.HOMER;
import mulan.classifier.meta.HierarchyBuilder;
import mulan.classifier.meta.RAkEL;
import mulan.classifier.transformation.BinaryRelevance;
import mulan.data.MultiLabelInstances;
import mulan.evaluation.Evaluator;
import mulan.evaluation.MultipleEvaluation;
import mulan.evaluation.measure.Measure;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import weka.attributeSelection.GainRatioAttributeEval;
import weka.attributeSelection.InfoGainAttributeEval;
import weka.classifiers.bayes.NaiveBayes;
import weka.classifiers.lazy.IBk;
import weka.classifiers.trees.J48;
import weka.classifiers.trees.REPTree;

class StockMulanTest {
    private static final Map<String, String> OUR_NAMES = Map.of(
            "Micro-averaged F-Measure", "micro_f1",
            "Macro-averaged F-Measure", "macro_f1",
            "Hamming Loss", "hamming_loss",
            "Subset Accuracy", "subset_accuracy",
            "Ranking Loss", "ranking_loss",
            "Average Precision", "average_precision");

    private static Options options(String learner, int k) {
        return Options.DEFAULTS.withText(LearnOptions.LEARNER, learner).withText(SelectOptions.K, "" + k);
    }

    private static void assertSameCrossValidation(
            MultiLabelLearner learner, MultiLabelInstances theirs, Dataset ours, Options options) {
        List<Measure> measures = MulanMeasures.of(theirs);
        MultipleEvaluation stock = new Evaluator().crossValidate(learner, theirs, measures, 5);

        Options asMulan = options.withText(EvaluateOptions.EMPTY_LABELS, "one");
        Evaluation own = Evaluation.run(Experiment.crossValidation(ours, options, null), asMulan, false, Job.silent());

        OUR_NAMES.forEach((name, ourName) -> assertThat(stock.getMean(name))
                .as(name)
                .isCloseTo(own.measures().get(ourName).mean(), within(1e-12)));
        assertThat(measures).allSatisfy(measure -> assertThat(stock.getMean(measure.getName()))
                .isFinite());
    }

    @ParameterizedTest
    @EnumSource(Kind.class)
    void itsCrossValidationEqualsOurs(Kind kind) throws Exception {
        Dataset flat = MixedData.of(kind, 120, 1);
        Dataset tree = MixedData.asTree(flat);

        assertSameCrossValidation(
                new LocalFeatureSelectionBR(new J48(), new InfoGainAttributeEval(), 4),
                MulanData.of(flat),
                flat,
                options("j48", 4));
        assertSameCrossValidation(
                new LocalFeatureSelectionLCN(new IBk(), new InfoGainAttributeEval(), 4),
                MulanData.of(tree),
                tree,
                options("ibk", 4));
        assertSameCrossValidation(
                new GlobalFeatureSelection(new BinaryRelevance(new J48()), new GainRatioAttributeEval(), 5),
                MulanData.of(flat),
                flat,
                options("j48", 5)
                        .withText(SelectOptions.SCOPE, "global")
                        .withText(SelectOptions.SCORER, GainRatioAttributeEval.class.getName()));
    }

    @Test
    void soItDoesOnRealFilesThatItsOwnLoaderReads() throws Exception {
        var arff = PublicData.path("flat/medical/medical.arff");
        MultiLabelInstances theirs = new MultiLabelInstances(
                arff.toString(), arff.resolveSibling("medical.xml").toString());

        assertSameCrossValidation(
                new LocalFeatureSelectionBR(new NaiveBayes(), new InfoGainAttributeEval(), 10),
                theirs,
                DataFiles.read(List.of(arff), Options.DEFAULTS, Job.silent()),
                options("naive-bayes", 10));
    }

    @Test
    void withAllFeaturesItIsStockBinaryRelevanceEvenWithIbk() throws Exception {
        MultiLabelInstances train = MulanData.of(MixedData.of(Kind.NUMERIC, 30, 1));
        MultiLabelInstances test = MulanData.of(MixedData.of(Kind.NUMERIC, 100, 2));
        MultiLabelLearner stock = new BinaryRelevance(new IBk());
        MultiLabelLearner ours = new LocalFeatureSelectionBR(new IBk(), new InfoGainAttributeEval(), 12);
        stock.build(train);
        ours.build(train);

        assertThat(confidences(ours, test.getDataSet())).isDeepEqualTo(confidences(stock, test.getDataSet()));
    }

    @Test
    void itsMetaLearnersTakeOurs() throws Exception {
        MultiLabelInstances data = MulanData.of(MixedData.of(Kind.NOMINAL, 100, 1));
        MultiLabelLearner stock = new BinaryRelevance(new J48());
        MultiLabelLearner local = new LocalFeatureSelectionBR(new J48(), new InfoGainAttributeEval(), 99);
        MultiLabelLearner global = new GlobalFeatureSelection(stock.makeCopy(), new InfoGainAttributeEval(), 99);

        for (MultiLabelLearner ours : List.of(local, global)) {
            assertSamePredictions(new RAkEL(ours, 3, 2), new RAkEL(stock, 3, 2), data);
            assertSamePredictions(
                    new HOMER(ours, 2, HierarchyBuilder.Method.BalancedClustering),
                    new HOMER(stock, 2, HierarchyBuilder.Method.BalancedClustering),
                    data);
        }
    }

    private static void assertSamePredictions(MultiLabelLearner ours, MultiLabelLearner stock, MultiLabelInstances data)
            throws Exception {
        ours.build(data);
        stock.build(data);
        for (var row : data.getDataSet()) {
            assertThat(ours.makePrediction(row)).isEqualTo(stock.makePrediction(row));
        }
    }

    @Test
    void theMeasureListNamesNoClassThatLaterVersionsLack() throws Exception {
        try (var code = MulanMeasures.class.getResourceAsStream("MulanMeasures.class")) {
            assertThat(new String(code.readAllBytes(), StandardCharsets.ISO_8859_1))
                    .contains("HammingLoss")
                    .doesNotContain("MeasureBase");
        }
    }

    @Test
    void aCopyKeepsTheTrainedModel() throws Exception {
        MultiLabelInstances data = MulanData.of(MixedData.asTree(MixedData.of(Kind.MISSING, 80, 1)));
        for (MultiLabelLearner learner : List.<MultiLabelLearner>of(
                new LocalFeatureSelectionBR(),
                new LocalFeatureSelectionLCN(new REPTree(), new InfoGainAttributeEval(), 4),
                new GlobalFeatureSelection(new BinaryRelevance(new J48()), new InfoGainAttributeEval(), 4))) {
            learner.build(data);
            double[][] expected = confidences(learner, data.getDataSet());

            MultiLabelLearner copy = learner.makeCopy();
            learner.build(MulanData.of(MixedData.of(Kind.MISSING, 80, 2)));

            assertThat(confidences(copy, data.getDataSet())).isDeepEqualTo(expected);
        }
    }
}
