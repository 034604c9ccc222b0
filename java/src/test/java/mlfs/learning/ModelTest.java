package mlfs.learning;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import mlfs.MixedData;
import mlfs.RandomInstances;
import mlfs.common.Job;
import mlfs.data.Column;
import mlfs.data.Dataset;
import mlfs.data.Feature;
import mlfs.data.Hierarchy;
import mlfs.data.Schema;
import mlfs.data.encoding.Basis;
import mlfs.io.model.ModelFile;
import mlfs.learning.decision.HierarchyPaths;
import mlfs.learning.decision.PathRule;
import mlfs.learning.decision.Thresholds;
import mlfs.learning.decision.TopN;
import mlfs.learning.linear.Decoder;
import mlfs.learning.linear.LinearModel;
import mlfs.options.Recipes;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ModelTest {
    private static final Dataset DATA = MixedData.asTree(MixedData.of(MixedData.Kind.MISSING, 120, 1));

    private static Model train(String settings) {
        return Recipes.trainer(RandomInstances.options(settings.split(";"))).train(DATA, Job.silent());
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
        assertThat(small.features().layout().positions())
                .containsExactly(whole.usedFeatures().stream().toArray());
        assertThat(confidences(small, DATA)).isDeepEqualTo(confidences(whole, DATA));
    }

    @ParameterizedTest
    @ValueSource(strings = {"k=5", "k=5;learner=ibk", "k=5;method=chain", "k=5;method=mlknn", "k=5;decide=metalabeler"})
    void runsOfRowsGetTheAnswersOfAllAtOnce(String settings) {
        Model model = train(settings);
        Dataset rows = MixedData.asTree(MixedData.of(MixedData.Kind.MISSING, 50, 2));
        Predictions all = model.predict(rows, Job.silent());

        PredictionStream stream = model.stream(Job.silent());

        for (int from = 0; from < 50; from += 10) {
            Predictions run =
                    stream.apply(rows.rows(IntStream.range(from, from + 10).toArray()));
            for (int row = 0; row < 10; row++) {
                assertThat(run.scores(row)).containsExactly(all.scores(from + row));
                assertThat(run.predicted(row)).containsExactly(all.predicted(from + row));
            }
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"k=5", "k=5;learner=j48", "k=5;method=chain", "k=5;method=mlknn"})
    void laterRunsOfOneReaderGetTheirOwnRowsScores(String settings) {
        LabelScores scores = train(settings).scores();
        IntFunction<double[]> all = scores.read(DATA, Job.silent()).between(0, 120);

        IntFunction<double[]> later = scores.read(DATA, Job.silent()).between(60, 120);

        IntStream.range(0, 60).forEach(row -> assertThat(later.apply(row)).containsExactly(all.apply(60 + row)));
    }

    @Test
    void aRecycledRowLeavesNoTraceInALaterOne() {
        LabelScores.Reader reader = train("k=5").scores().read(DATA, Job.silent());
        double[] expected = reader.between(60, 120).apply(0);
        double[] spent = reader.between(0, 60).apply(0);

        reader.recycle(spent);

        assertThat(reader.between(60, 120).apply(0)).isSameAs(spent).containsExactly(expected);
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
        Predictions plain = model.stream(Job.silent()).withConfidences().apply(DATA);

        Model other =
                model.withRule(new TopN(1, new Thresholds(new double[] {0.1, 0.9, 0.2, Thresholds.NEVER}), false));

        Predictions changed = other.stream(Job.silent()).withConfidences().apply(DATA);
        for (int row = 0; row < DATA.rowCount(); row++) {
            assertThat(changed.predicted(row)).containsExactly(plain.top(row, 1));
            assertThat(changed.scores(row)).containsExactly(plain.scores(row));
        }
    }

    @Test
    void aBentFeatureRunsThroughItsKnotsAndStaysLevelBeyondThem() {
        double[][] knots = {{-1, 1, 3}};
        LinearModel bent = Decoder.decode(
                new Dataset(
                        "one",
                        new Schema(List.of(Feature.numeric("x")), Hierarchy.flat(List.of())),
                        0,
                        List.of(Column.EMPTY),
                        List.of()),
                new int[] {0},
                List.of(new Basis.Spline(0, knots[0], new double[] {4, 2, 6}, 0), new Basis.Missing(0)),
                new double[] {1, 1},
                0.5);

        double[] margins = bent.margins(List.of(Column.of(-9, -1, 0, 2, 9, Double.NaN)), 6);

        assertThat(margins).containsExactly(new double[] {4.5, 4.5, 3.5, 4.5, 6.5, 1.5}, within(1e-12));
    }

    @Test
    void aDeepRareNodeRanksBelowALikelyRootAndIsStillPredictedNodeByNode() {
        HierarchyPaths paths = new HierarchyPaths(
                Hierarchy.of(
                        List.of("a", "b", "c", "d"),
                        Map.of("b", List.of("a"), "c", List.of("a"), "d", List.of("b", "c"))),
                PathRule.PRODUCT);

        double[] whole = paths.whole(new double[] {0.6, 0.5, 0.5, 0.8});

        assertThat(whole).containsExactly(new double[] {0.6, 0.3, 0.3, 0.12}, within(1e-12));
        assertThat(Thresholds.half(4).labels(new double[] {0.6, 0.5, 0.5, 0.8}, paths))
                .containsExactly(0, 1, 2, 3);
        assertThat(Thresholds.half(4).labels(new double[] {0.6, 0.5, 0.4, 0.8}, paths))
                .containsExactly(0, 1);
    }
}
