package mlfs.selection;

import static mlfs.RandomInstances.options;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import mlfs.PlainWeka;
import mlfs.common.Job;
import mlfs.common.Options;
import mlfs.data.Column;
import mlfs.data.Dataset;
import mlfs.data.Feature;
import mlfs.data.Hierarchy;
import mlfs.data.Schema;
import mlfs.options.SelectOptions;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import weka.attributeSelection.InfoGainAttributeEval;

/** Rare labels touch few features, and the scores of all others are never computed one by one. */
class SparseScoringTest {
    private static final int ROWS = 120;
    private static final int FEATURES = 60;
    private static final int LABELS = 14;

    /** Odd seeds have weights, and every third a hierarchy. Many labels are equally frequent. */
    private static Dataset rareLabels(int seed) {
        Random random = new Random(seed);
        List<Feature> features = IntStream.range(0, FEATURES)
                .mapToObj(i -> switch (i % 5) {
                    case 0 -> Feature.zeroOne("f" + i);
                    case 1 -> Feature.nominal("f" + i, List.of("a", "b", "c"));
                    default -> Feature.numeric("f" + i);
                })
                .toList();
        List<Column> columns = IntStream.range(0, FEATURES)
                .mapToObj(i -> column(i % 5, i % 13 == 0 ? 0 : Math.pow(random.nextDouble(), 3), random))
                .toList();
        List<Column> labels = IntStream.range(0, LABELS)
                .mapToObj(label -> Column.ones(
                        label == 0
                                ? IntStream.range(0, ROWS / 3).toArray()
                                : random.ints(1 + label % 4, 0, ROWS / 3)
                                        .distinct()
                                        .sorted()
                                        .toArray()))
                .toList();
        int[][] parents = IntStream.range(0, LABELS)
                .mapToObj(label -> seed % 3 == 0 && label > 4 ? new int[] {0} : new int[0])
                .toArray(int[][]::new);
        Hierarchy hierarchy =
                new Hierarchy(IntStream.range(0, LABELS).mapToObj(i -> "y" + i).toList(), parents);
        return new Dataset("rare", new Schema(features, hierarchy), ROWS, columns, labels)
                .withWeights(
                        seed % 2 == 0
                                ? null
                                : random.ints(ROWS, 1, 4)
                                        .mapToDouble(n -> n / 2.0)
                                        .toArray());
    }

    private static Column column(int kind, double density, Random random) {
        double[] values = kind == 4
                ? new double[] {-2, -1, 1, 3, Double.NaN}
                : kind % 2 == 1 ? new double[] {1, 2} : new double[] {1};
        return Column.of(random.doubles(ROWS)
                .map(draw -> draw < density ? values[random.nextInt(values.length)] : 0)
                .toArray());
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2, 3})
    void everyScoreIsWekas(int seed) throws Exception {
        Dataset data = rareLabels(seed);
        double[][] ours = SelectOptions.scoreAll(data, Options.DEFAULTS, Job.silent());
        for (Problem problem : Problem.allOf(data, true)) {
            InfoGainAttributeEval weka = new InfoGainAttributeEval();
            weka.setDoNotCheckCapabilities(true);
            weka.buildEvaluator(BinaryInstances.of(
                    problem.reduce(data, IntStream.range(0, FEATURES).toArray()), true));
            for (int feature = 0; feature < FEATURES; feature++) {
                assertThat(ours[problem.label()][feature]).isCloseTo(weka.evaluateAttribute(feature), within(1e-10));
            }
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"infogain", "chi2", "bns"})
    void rankingsAndAggregatesAreThoseOfTheWholeTable(String scorer) {
        for (int seed = 0; seed < 12; seed++) {
            Dataset data = rareLabels(seed);
            int k = 1 + seed * 5;
            Options options = options("scorer=" + scorer, "k=" + k);
            Selector selector = new Selector(data);
            double[][] table = SelectOptions.scoreAll(data, options, Job.silent());
            List<Ranking> local =
                    SelectOptions.select(selector, options, Job.silent()).byLabel();
            for (int label = 0; label < LABELS; label++) {
                assertThat(local.get(label).features()).isEqualTo(PlainWeka.top(table[label], k));
            }
            double[][] flat = SelectOptions.scoreAll(data, options.with(SelectOptions.METHOD, Method.BR), Job.silent());
            for (Aggregation aggregation : List.of(Aggregation.MEAN, Aggregation.MIN, Aggregation.MAX)) {
                double[] expected = IntStream.range(0, FEATURES)
                        .mapToObj(feature -> IntStream.range(0, LABELS)
                                .mapToDouble(label -> flat[label][feature])
                                .summaryStatistics())
                        .mapToDouble(all -> aggregation == Aggregation.MEAN
                                ? all.getAverage()
                                : aggregation == Aggregation.MIN ? all.getMin() : all.getMax())
                        .toArray();
                Options global =
                        options.with(SelectOptions.SCOPE, Scope.GLOBAL).with(SelectOptions.AGGREGATION, aggregation);
                assertThat(SelectOptions.select(selector, global, Job.silent())
                                .global()
                                .features())
                        .isEqualTo(PlainWeka.top(expected, k));
            }
        }
    }
}
