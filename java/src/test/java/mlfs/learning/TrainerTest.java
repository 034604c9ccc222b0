package mlfs.learning;

import static mlfs.RandomInstances.dataset;
import static mlfs.RandomInstances.options;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import mlfs.PlainWeka;
import mlfs.RandomInstances;
import mlfs.RandomInstances.Kind;
import mlfs.common.InputException;
import mlfs.common.Job;
import mlfs.common.Options;
import mlfs.data.Column;
import mlfs.data.Dataset;
import mlfs.data.Feature;
import mlfs.data.Hierarchy;
import mlfs.options.Recipes;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TrainerTest {
    private static Predictions fitAndPredict(Dataset data, String settings) {
        Options options = options(settings.split(";"));
        Job job = new Job(options, new Job.Listener() {});
        return Recipes.trainer(options).train(data, job).predict(data, job);
    }

    private static long predicted(Predictions predictions, int row) {
        return IntStream.range(0, predictions.labelCount())
                .filter(label -> predictions.isPredicted(row, label))
                .count();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "k=5",
                "learner=j48",
                "learner=weka.classifiers.functions.LibSVM -B",
                "auto",
                "method=chain;order=random",
                "decide=metalabeler",
                "scope=global;aggregation=rand-robin"
            })
    void oneThreadAndManyGiveTheSameBits(String settings) {
        Dataset data = dataset(RandomInstances.of(Kind.MISSING, 120, 1));
        assertThat(fitAndPredict(data, settings + ";threads=7").confidences())
                .isDeepEqualTo(fitAndPredict(data, settings + ";threads=1").confidences());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "k=2",
                "learner=j48;negatives=all",
                "scope=global;balanced",
                "auto",
                "auto;optimize=macro_f1",
                "decide=top:2",
                "decide=metalabeler;learner=j48",
                "decide=top:3;learner=libsvm"
            })
    void noChildIsEverPredictedWithoutItsParents(String settings) {
        int children = 0;
        for (int seed = 0; seed < 12; seed++) {
            Hierarchy labels = seed % 2 == 0 ? RandomInstances.tree() : RandomInstances.dag();
            Kind kind = List.of(Kind.BINARY, Kind.NUMERIC, Kind.MISSING_LABELS).get(seed % 3);
            Predictions predictions =
                    fitAndPredict(dataset(RandomInstances.of(kind, 4 + 9 * seed, seed), labels), settings);
            for (int row = 0; row < predictions.rowCount(); row++) {
                for (int label = 0; label < labels.size(); label++) {
                    assertThat(predictions.score(row, label)).isBetween(0.0, 1.0);
                    for (int parent : labels.parents(label)) {
                        assertThat(predictions.score(row, label)).isLessThanOrEqualTo(predictions.score(row, parent));
                        children += predictions.isPredicted(row, label) ? 1 : 0;
                    }
                }
            }
        }
        assertThat(children).isGreaterThan(100);
    }

    @ParameterizedTest
    @ValueSource(strings = {"k=2", "learner=libsvm", "auto", "method=chain", "scope=global"})
    void aLabelWithOneClassGetsAConstantAnswer(String settings) {
        Dataset data = dataset(RandomInstances.of(Kind.NUMERIC, 30, 1));
        List<Column> labels = List.of(
                data.labels().get(0),
                Column.EMPTY,
                Column.ones(IntStream.range(0, 30).toArray()),
                Column.ones(new int[] {7}),
                Column.of(DoubleStream.generate(() -> Double.NaN).limit(30).toArray()));
        double[][] confidences = fitAndPredict(data.withLabels(data.hierarchy(), labels), settings)
                .confidences();
        assertThat(confidences[1]).containsOnly(0);
        assertThat(confidences[2]).containsOnly(1);
        assertThat(confidences[4]).containsOnly(0);
    }

    @Test
    void topTakesExactlyThatManyOfTheMostConfident() {
        Dataset data = dataset(RandomInstances.of(Kind.NOMINAL, 100, 1));
        Predictions plain = fitAndPredict(data, "learner=j48;k=2");
        Predictions top = fitAndPredict(data, "learner=j48;k=2;decide=top:2");
        for (int row = 0; row < data.rowCount(); row++) {
            int at = row;
            int[] best = PlainWeka.top(
                    IntStream.range(0, 5)
                            .mapToDouble(label -> plain.score(at, label))
                            .toArray(),
                    2);
            assertThat(IntStream.range(0, 5)
                            .filter(label -> top.isPredicted(at, label))
                            .toArray())
                    .containsExactlyInAnyOrder(best);
        }
        assertThat(predicted(fitAndPredict(data, "decide=top:9"), 0)).isEqualTo(5);
    }

    @Test
    void metaLabelerLearnsHowManyLabelsARowHas() {
        Dataset data = dataset(RandomInstances.of(Kind.BINARY, 200, 1));
        double[] counts = IntStream.range(0, 200)
                .mapToDouble(row -> data.labels().stream()
                        .mapToDouble(label -> label.at(row))
                        .sum())
                .toArray();
        Predictions predictions = fitAndPredict(
                data.withFeatures(List.of(Feature.numeric("count")), List.of(Column.of(counts))),
                "decide=metalabeler;learner=j48");
        assertThat(IntStream.range(0, 200)
                        .mapToDouble(row -> predicted(predictions, row))
                        .toArray())
                .containsExactly(counts);
    }

    @Test
    void balancedGivesAnUninformativeLabelEvenOdds() {
        Dataset data = dataset(RandomInstances.of(Kind.BINARY, 200, 1))
                .withFeatures(List.of(Feature.zeroOne("blank")), List.of(Column.EMPTY));
        assertThat(fitAndPredict(data, "k=1").score(0, 4)).isLessThan(0.25);
        assertThat(fitAndPredict(data, "balanced").score(0, 4)).isCloseTo(0.5, within(1e-6));
        assertThat(fitAndPredict(data, "balanced;learner=j48").score(0, 4)).isCloseTo(0.5, within(1e-6));
    }

    @Test
    void aChainsLinkMayKeepOnlyEarlierLabels() {
        Dataset data = dataset(RandomInstances.of(Kind.BINARY, 300, 1));
        Model model = Recipes.trainer(options("method=chain", "k=1", "order=b,a,c,d,e"))
                .train(data.withFeatures(List.of(Feature.zeroOne("blank")), List.of(Column.EMPTY)), Job.silent());
        assertThat(IntStream.range(0, 3)
                        .mapToObj(
                                label -> model.featureName(model.features(label).features()[0])))
                .containsExactly("b", "blank", "a");
    }

    @Test
    void predictingDoesNotChangeAModel() {
        Dataset train = dataset(RandomInstances.of(Kind.NUMERIC, 12, 1));
        Dataset test = dataset(RandomInstances.of(Kind.NUMERIC, 200, 2));
        Model model = Recipes.trainer(options("learner=ibk", "k=all")).train(train, Job.silent());
        assertThat(model.predict(test, Job.silent()).confidences())
                .isDeepEqualTo(model.predict(test, Job.silent()).confidences());
    }

    @Test
    void aLearnerWithoutWeightsRefusesThem() {
        assertThatThrownBy(() -> fitAndPredict(dataset(RandomInstances.of(Kind.WEIGHTED, 30, 1)), "learner=libsvm"))
                .isInstanceOf(InputException.class)
                .hasMessageContainingAll("unequal weights", "libsvm", "j48");
    }
}
