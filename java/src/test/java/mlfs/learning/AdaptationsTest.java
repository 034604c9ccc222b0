package mlfs.learning;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import mlfs.MixedData;
import mlfs.MixedData.Kind;
import mlfs.PublicData;
import mlfs.common.InputException;
import mlfs.common.Job;
import mlfs.common.Options;
import mlfs.data.Column;
import mlfs.data.Dataset;
import mlfs.io.DataFiles;
import mlfs.options.Recipes;
import mlfs.options.SelectOptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class AdaptationsTest {
    private static final Dataset DATA = MixedData.of(Kind.MISSING, 200, 1);

    private static Model train(String method, String k, Dataset data, int threads) {
        Options options = Options.DEFAULTS
                .withText(SelectOptions.METHOD, method)
                .withText(SelectOptions.K, k)
                .with(Job.THREADS, threads);
        return Recipes.trainer(options).train(data, new Job(options, new Job.Listener() {}));
    }

    private static double[][] confidences(Model model, Dataset rows) {
        return model.predict(rows, Job.silent()).confidences();
    }

    @ParameterizedTest
    @CsvSource({
        "mlknn, emotions", "ml-c45, emotions", "adaboost-mh, emotions",
        "mlknn, medical", "ml-c45, medical", "adaboost-mh, medical"
    })
    void beatsTheBestConstantAnswerOnRealData(String method, String name) {
        Dataset data = DataFiles.read(
                List.of(PublicData.path("flat/" + name + "/" + name + ".arff")), Options.DEFAULTS, Job.silent());
        Dataset train = data.rows(
                IntStream.range(0, data.rowCount()).filter(row -> row % 3 > 0).toArray());
        Dataset test = data.rows(
                IntStream.range(0, data.rowCount()).filter(row -> row % 3 == 0).toArray());

        Predictions predictions = train(method, "30%", train, 2).predict(test, Job.silent());

        int wrong = 0;
        int wrongIfConstant = 0;
        for (int label = 0; label < test.labelCount(); label++) {
            Column truth = test.labels().get(label);
            wrongIfConstant += Math.min(truth.size(), test.rowCount() - truth.size());
            for (int row = 0; row < test.rowCount(); row++) {
                wrong += predictions.isPredicted(row, label) == (truth.at(row) == 1) ? 0 : 1;
            }
        }
        assertThat(wrong).isLessThan(wrongIfConstant);
    }

    @ParameterizedTest
    @ValueSource(strings = {"mlknn", "ml-c45", "adaboost-mh"})
    void dependsOnNeitherThreadsNorTheHierarchyNorUnselectedFeatures(String method) {
        Model model = train(method, "6", DATA, 1);
        List<Column> selected = IntStream.range(0, DATA.featureCount())
                .mapToObj(feature ->
                        model.usedFeatures().get(feature) ? DATA.features().get(feature) : Column.EMPTY)
                .toList();

        assertThat(model.usedFeatures().stream())
                .containsExactly(IntStream.of(model.global().columns()).boxed().toArray(Integer[]::new))
                .hasSize(6);
        assertThat(confidences(
                        train(method, "6", MixedData.asTree(DATA), 3),
                        DATA.withFeatures(DATA.schema().features(), selected)))
                .isDeepEqualTo(confidences(model, DATA));
    }

    @ParameterizedTest
    @ValueSource(strings = {"mlknn", "ml-c45", "adaboost-mh"})
    void aLabelWithNothingToLearnGetsAConstantAnswer(String method) {
        List<Column> labels = new ArrayList<>(DATA.labels());
        labels.set(0, Column.EMPTY);
        labels.set(1, Column.ones(IntStream.range(0, DATA.rowCount()).toArray()));
        labels.set(
                2,
                Column.of(DoubleStream.generate(() -> Double.NaN)
                        .limit(DATA.rowCount())
                        .toArray()));

        Model model = train(method, "6", DATA.withLabels(DATA.hierarchy(), labels), 2);

        double[][] confidences = confidences(model, DATA);
        assertThat(DoubleStream.of(confidences[0]).max().orElseThrow()).isLessThan(0.01);
        assertThat(DoubleStream.of(confidences[1]).min().orElseThrow()).isGreaterThan(0.99);
        assertThat(confidences[2]).containsOnly(0);
        assertThat(IntStream.range(0, 4).map(label -> model.features(label).size()))
                .containsExactly(0, 0, 0, 6);
    }

    @ParameterizedTest
    @ValueSource(strings = {"mlknn", "ml-c45", "adaboost-mh"})
    void learnsFromAnyNumberOfRows(String method) {
        for (int rows : new int[] {1, 2, 5, 10, 11}) {
            Model model = train(method, "6", DATA.rows(IntStream.range(0, rows).toArray()), 2);

            assertThat(Arrays.stream(confidences(model, DATA)).flatMapToDouble(DoubleStream::of))
                    .hasSize(4 * DATA.rowCount())
                    .allMatch(confidence -> confidence >= 0 && confidence <= 1);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"ml-c45", "adaboost-mh"})
    void aRowOfWeightZeroIsNoRow(String method) {
        double[] weights = IntStream.range(0, DATA.rowCount())
                .mapToDouble(row -> row < 150 ? 1 : 0)
                .toArray();

        double[][] weighted = confidences(train(method, "all", DATA.withWeights(weights), 2), DATA);

        double[][] fewer = confidences(
                train(method, "all", DATA.rows(IntStream.range(0, 150).toArray()), 2), DATA);
        for (int label = 0; label < fewer.length; label++) {
            assertThat(weighted[label]).containsExactly(fewer[label], within(1e-12));
        }
    }

    @Test
    void mlknnRefusesUnequalWeights() {
        Dataset weighted = DATA.withWeights(IntStream.range(0, DATA.rowCount())
                .mapToDouble(row -> 1 + row % 2)
                .toArray());

        assertThatThrownBy(() -> train("mlknn", "6", weighted, 1))
                .isInstanceOf(InputException.class)
                .hasMessageContainingAll("unequal weights", "ml-c45");
    }
}
