package mlfs.evaluation.measure;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import mlfs.RandomInstances;
import mlfs.data.Column;
import mlfs.data.Dataset;
import mlfs.data.Hierarchy;
import mlfs.data.Schema;
import mlfs.learning.Predictions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import weka.core.Utils;

class MeasuresTest {
    private static Map<String, Double> measure(
            Hierarchy labels, double[][] truth, double[][] confidences, EmptyLabels rule) {
        Dataset data = new Dataset(
                "d",
                new Schema(List.of(), labels),
                truth[0].length,
                List.of(),
                Stream.of(truth).map(Column::of).toList());
        Predictions all = new Predictions(confidences, data.rowCount());
        return new Measurement(data, each -> each.accept(all, 0)).values(rule);
    }

    @ParameterizedTest
    @CsvSource({"ONE,0.8888888888888888", "ZERO,0.5555555555555555", "SKIP,0.8333333333333333"})
    void anEmptyLabelCountsAsTheRuleSays(EmptyLabels rule, double macroF) {
        Map<String, Double> values = measure(
                Hierarchy.flat(List.of("right", "half", "empty")),
                new double[][] {{1, 0}, {1, 1}, {0, 0}},
                new double[][] {{.5, .49}, {1, 0}, {0, 0}},
                rule);
        assertThat(values.get("macro_f1")).isCloseTo(macroF, within(1e-12));
        assertThat(values.get("micro_f1")).isEqualTo(0.8);
        double precision = values.get("macro_precision");
        double recall = values.get("macro_recall");
        assertThat(values.get("macro_f1_harmonic")).isCloseTo(2 / (1 / precision + 1 / recall), within(1e-12));
    }

    /** MULAN ranks with that sort. Values that are close, but not equal, must not tie. */
    @ParameterizedTest
    @CsvSource({"0.5,4e-7", "0,0.025", "0,1e-300"})
    void ranksAreThoseOfWekasStableSort(double lowest, double step) {
        Random random = new Random(1);
        for (int round = 0; round < 300; round++) {
            int size = 1 + random.nextInt(60);
            double[] confidences = IntStream.range(0, size)
                    .mapToDouble(
                            label -> random.nextInt(9) == 0 ? random.nextInt(2) : lowest + step * random.nextInt(40))
                    .toArray();
            int[] actual = IntStream.range(0, size)
                    .filter(label -> random.nextInt(4) == 0)
                    .toArray();
            int[] rising = Utils.stableSort(confidences);
            assertThat(new TestRow(confidences, new int[0], actual, new int[0], 0).ranks())
                    .containsExactly(IntStream.rangeClosed(1, size)
                            .filter(rank -> Arrays.binarySearch(actual, rising[size - rank]) >= 0)
                            .toArray());
        }
    }

    @Test
    void batchesOfAnySizeGiveTheSameMeasures() {
        Dataset data = RandomInstances.dataset(
                RandomInstances.of(RandomInstances.Kind.MISSING_LABELS, 90, 1), RandomInstances.dag());
        Random random = new Random(1);
        double[][] confidences = new double[5][];
        Arrays.setAll(
                confidences,
                label -> random.ints(90, 0, 6).mapToDouble(i -> i / 5.0).toArray());
        IntFunction<Map<String, Double>> inBatchesOf = size -> new Measurement(data, each -> {
                    for (int from = 0; from < 90; from += size) {
                        int first = from;
                        double[][] part = Stream.of(confidences)
                                .map(label -> Arrays.copyOfRange(label, first, first + size))
                                .toArray(double[][]::new);
                        each.accept(new Predictions(part, size), first);
                    }
                })
                .values(EmptyLabels.ONE);
        assertThat(inBatchesOf.apply(1)).isEqualTo(inBatchesOf.apply(90)).isEqualTo(inBatchesOf.apply(15));
        assertThat(inBatchesOf.apply(90).keySet())
                .containsExactlyElementsOf(
                        Measures.ALL.stream().map(Measure::name).toList());
    }

    @Test
    void withoutAnyTrueLabelTheAreasAreUndefined() {
        assertThat(measure(
                        Hierarchy.flat(List.of("x")),
                        new double[][] {{0, 0}},
                        new double[][] {{1, 0}},
                        EmptyLabels.ONE))
                .containsEntry("micro_auc", Double.NaN)
                .containsEntry("macro_auc", Double.NaN)
                .containsEntry("micro_auprc", Double.NaN)
                .containsEntry("ndcg_at_3", 0.0)
                .containsEntry("one_error", 1.0);
    }

    @Test
    void aMissingLabelIsLeftOutForItselfAlone() {
        Map<String, Double> values = measure(
                Hierarchy.flat(List.of("x", "y")),
                new double[][] {{Double.NaN, 1}, {1, 0}},
                new double[][] {{1, 1}, {0, 0}},
                EmptyLabels.ONE);
        assertThat(values)
                .containsEntry("micro_precision", 1.0)
                .containsEntry("micro_recall", 0.5)
                .containsEntry("hamming_loss", 1 / 3.0)
                .containsEntry("subset_accuracy", 0.5);
    }

    @Test
    void hierarchicalMeasuresOnACaseWorkedByHand() {
        // a > {b, c}, b > d, and e. The first row misses a, b and d, which is one error. The second has c for b, and e.
        // The third predicts d alone, whose ancestors F adds.
        double[][] truth = {{1, 1, 1}, {1, 1, 1}, {0, 0, 0}, {1, 0, 1}, {0, 0, 0}};
        double[][] said = {{0, 1, 0}, {0, 0, 0}, {0, 1, 0}, {0, 0, 1}, {0, 1, 0}};
        Map<String, Double> values = measure(RandomInstances.tree(), truth, said, EmptyLabels.ONE);
        assertThat(values)
                .containsEntry("hierarchical_loss", (1 + 3 + 1) / 3.0)
                .containsEntry("hierarchical_f1", 2.0 * 4 / (8 + 6))
                .containsEntry("micro_f1", 2.0 * 2 / (8 + 4));
    }
}
