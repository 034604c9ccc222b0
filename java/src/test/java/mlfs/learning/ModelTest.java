package mlfs.learning;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.Map;
import java.util.function.Function;
import mlfs.MixedData;
import mlfs.RandomInstances;
import mlfs.common.Job;
import mlfs.data.Column;
import mlfs.data.Dataset;
import mlfs.data.Hierarchy;
import mlfs.io.model.ModelFile;
import mlfs.learning.decision.Decision;
import mlfs.learning.decision.HierarchyPaths;
import mlfs.learning.decision.PathRule;
import mlfs.learning.linear.LinearModel;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ModelTest {
    private static final Dataset DATA = MixedData.asTree(MixedData.of(MixedData.Kind.MISSING, 120, 1));

    private static Model train(String settings) {
        return new Trainer(RandomInstances.options(settings.split(";"))).train(DATA, Job.silent());
    }

    private static double[][] confidences(Model model, Dataset rows) {
        return model.predict(rows, Job.silent()).confidences();
    }

    @ParameterizedTest
    @ValueSource(strings = {"k=2", "k=2;method=chain", "k=3;scope=global", "k=1;decide=metalabeler", "k=2;learner=j48"})
    void cutDownItAnswersTheSameAndKnowsWhereItsColumnsStood(String settings) {
        Model whole = train(settings);

        Model small = ModelFile.fromBytes(ModelFile.toBytes(whole.cutDown(DATA.schema())), false);

        assertThat(small.schema().features()).hasSizeLessThan(DATA.featureCount());
        assertThat(small.layout().positions())
                .containsExactly(whole.usedFeatures().stream().toArray());
        assertThat(confidences(small, DATA)).isDeepEqualTo(confidences(whole, DATA));
    }

    @ParameterizedTest
    @ValueSource(strings = {"k=5", "k=5;learner=ibk", "k=5;method=chain", "k=5;method=mlknn", "k=5;decide=metalabeler"})
    void runsOfRowsGetTheAnswersOfAllAtOnce(String settings) {
        Model model = train(settings);
        Dataset rows = MixedData.asTree(MixedData.of(MixedData.Kind.MISSING, 50, 2));
        Function<Predictor, Predictor.Answers> read =
                predictor -> predictor.forPredicting(Job.silent()).read(rows, Job.silent());
        Predictions all = read.apply(model.predictor()).between(0, 50, false);

        Predictor.Answers answers = read.apply(model.predictor());

        for (int from = 0; from < 50; from += 10) {
            Predictions run = answers.between(from, from + 10, false);
            for (int row = 0; row < 10; row++) {
                assertThat(run.row(row)).containsExactly(all.row(from + row));
            }
        }
    }

    @Test
    void recycledAnswersLeaveNoTraceInLaterOnes() {
        Predictor predictor = train("k=5").predictor();
        Predictions all = predictor.read(DATA, Job.silent()).between(0, 120, false);
        Predictor.Answers answers = predictor.read(DATA, Job.silent());
        Predictions spent = answers.between(0, 60, false);

        answers.recycle(spent);
        Predictions later = answers.between(60, 120, false);

        assertThat(later.row(0)).isSameAs(spent.row(0));
        for (int row = 0; row < 60; row++) {
            assertThat(later.row(row)).containsExactly(all.row(60 + row));
        }
    }

    @Test
    void theIndexGivesWhatEachLabelsOwnModelGives() {
        Model model = train("k=all;method=br");
        double[][] indexed = confidences(model, DATA);
        for (int label = 0; label < DATA.labelCount(); label++) {
            assertThat(indexed[label])
                    .containsExactly(model.node(label).model().probabilities(DATA.features(), DATA.rowCount()));
        }
    }

    @Test
    void trueProbabilitiesDoNotFollowTheDecisionRule() {
        Model model = train("k=5;auto=true");
        Predictions plain = model.stream(Job.silent()).calibrated().apply(DATA);

        Model other =
                model.withThresholds(new double[] {0.1, 0.9, 0.2, Node.NEVER}).withDecision(Decision.parse("top:1"));

        Predictions changed = other.stream(Job.silent()).calibrated().apply(DATA);
        for (int row = 0; row < DATA.rowCount(); row++) {
            assertThat(changed.predicted(row)).hasSize(1);
            assertThat(changed.probabilities(row)).containsExactly(plain.probabilities(row));
        }
    }

    @Test
    void aBentFeatureRunsThroughItsKnotsAndStaysLevelBeyondThem() {
        double[][] knots = {{-1, 1, 3}};
        LinearModel bent = LinearModel.bent(0.5, new double[][] {{4, 2, 6}}, new double[] {1}, knots);

        double[] margins = bent.margins(List.of(Column.of(-9, -1, 0, 2, 9, Double.NaN)), 6);

        assertThat(margins).containsExactly(new double[] {4.5, 4.5, 3.5, 4.5, 6.5, 1.5}, within(1e-12));
    }

    @Test
    void aDeepRareNodeRanksBelowALikelyRootAndIsStillPredictedNodeByNode() {
        HierarchyPaths paths = new HierarchyPaths(Hierarchy.of(
                List.of("a", "b", "c", "d"), Map.of("b", List.of("a"), "c", List.of("a"), "d", List.of("b", "c"))));

        double[] whole = paths.whole(new double[] {0.6, 0.5, 0.5, 0.8}, PathRule.PRODUCT);

        assertThat(whole).containsExactly(new double[] {0.6, 0.3, 0.3, 0.12}, within(1e-12));
        assertThat(HierarchyPaths.confidence(0.12, true))
                .isBetween(0.5, Math.nextDown(HierarchyPaths.confidence(0.3, true)));
        assertThat(HierarchyPaths.confidence(1, false))
                .isLessThan(0.5)
                .isGreaterThan(HierarchyPaths.confidence(0.9, false));
    }
}
