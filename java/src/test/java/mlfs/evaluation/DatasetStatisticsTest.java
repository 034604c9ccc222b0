package mlfs.evaluation;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import mlfs.data.Column;
import mlfs.data.Dataset;
import mlfs.data.Feature;
import mlfs.data.Hierarchy;
import mlfs.data.Schema;
import mlfs.data.WekaView;
import mulan.data.InvalidDataFormatException;
import mulan.data.LabelNodeImpl;
import mulan.data.LabelsMetaDataImpl;
import mulan.data.LabelsPair;
import mulan.data.MultiLabelInstances;
import mulan.data.UnconditionalChiSquareIdentifier;
import org.junit.jupiter.api.Test;

class DatasetStatisticsTest {
    private static Dataset dataset(Hierarchy hierarchy, double[]... labels) {
        return new Dataset(
                "d",
                new Schema(List.of(Feature.numeric("x")), hierarchy),
                labels[0].length,
                List.of(Column.EMPTY),
                Arrays.stream(labels).map(Column::of).toList());
    }

    /** Labels that follow one hidden coin more or less closely, either way round. The first is never set. */
    private static double[][] related(int labelCount, Random random) {
        double[] hidden = random.doubles(60).toArray();
        return IntStream.range(0, labelCount)
                .mapToObj(label -> {
                    double pull = random.nextDouble(-1, 1);
                    return Arrays.stream(hidden)
                            .map(value ->
                                    label > 0 && pull * (value - 0.5) + 0.1 * random.nextGaussian() > 0.05 ? 1 : 0)
                            .toArray();
                })
                .toArray(double[][]::new);
    }

    @Test
    void equalsMulan() throws InvalidDataFormatException {
        List<String> names = IntStream.range(0, 12).mapToObj(i -> "y" + i).toList();
        for (int seed = 0; seed < 10; seed++) {
            Dataset data = dataset(Hierarchy.flat(names), related(names.size(), new Random(seed)));
            LabelsMetaDataImpl labels = new LabelsMetaDataImpl();
            names.forEach(name -> labels.addRootNode(new LabelNodeImpl(name)));
            MultiLabelInstances mulan = new MultiLabelInstances(WekaView.toInstances(data), labels);
            UnconditionalChiSquareIdentifier test = new UnconditionalChiSquareIdentifier();
            LabelsPair[] pairs = test.calculateDependence(mulan);
            double dependent = Arrays.stream(pairs)
                    .filter(pair -> pair.getScore() > test.getCriticalValue())
                    .count();

            assertThat(DatasetStatistics.of(data))
                    .containsEntry("label_dependency", dependent / pairs.length)
                    .containsEntry("cardinality", mulan.getCardinality());
        }
    }

    @Test
    void aPairIsTestedOnTheRowsWhereBothAreKnown() {
        for (int seed = 0; seed < 200; seed++) {
            Random random = new Random(seed);
            double[][] labels = Arrays.copyOfRange(related(3, random), 1, 3);
            for (double[] label : labels) {
                random.ints(20, 0, label.length).forEach(row -> label[row] = Double.NaN);
            }
            Dataset data = dataset(Hierarchy.flat(List.of("a", "b")), labels);
            int[] known = IntStream.range(0, data.rowCount())
                    .filter(row -> !Double.isNaN(labels[0][row] + labels[1][row]))
                    .toArray();
            assertThat(LabelDependency.of(data, Long.MAX_VALUE))
                    .isEqualTo(LabelDependency.of(data.rows(known), Long.MAX_VALUE));
        }
    }

    @Test
    void describesAHierarchyAndPairsOnlySiblings() {
        Hierarchy dag = Hierarchy.of(
                List.of("a", "b", "c", "d", "e"),
                Map.of("c", List.of("a", "b"), "d", List.of("a", "b"), "e", List.of("c")));
        double[] all = {1, 1, 1, 1, 1, 1, 1, 1};
        double[] half = {1, 1, 1, 1, 0, 0, 0, 0};
        assertThat(DatasetStatistics.of(dataset(dag, all, all, half, half, half)))
                .containsEntry("hierarchy", "dag")
                .containsEntry("cardinality", 3.5)
                .containsEntry("density", 0.7)
                .containsEntry("label_dependency", 0.5)
                .containsEntry("fanout", 5.0 / 3)
                .containsEntry("depth", 9.0 / 5);
    }

    @Test
    void aSampleOfLabelsEstimatesTheDependencyOfAll() {
        Random random = new Random(1);
        List<Column> labels = IntStream.range(0, 3500)
                .mapToObj(label -> Column.ones(random.ints(2 + 200 / (label % 97 + 1), 0, 40)
                        .map(row -> 40 * (label % 10) + row)
                        .sorted()
                        .distinct()
                        .toArray()))
                .toList();
        Hierarchy flat = Hierarchy.flat(
                IntStream.range(0, 3500).mapToObj(Integer::toString).toList());
        Dataset data = new Dataset("d", new Schema(List.of(), flat), 400, List.of(), labels);
        double exact = LabelDependency.of(data, Long.MAX_VALUE).share();

        Map<String, Object> statistics = DatasetStatistics.of(data);
        assertThat(statistics).containsEntry(DatasetStatistics.DEPENDENCY_SAMPLE, 1000);
        assertThat((double) statistics.get("label_dependency"))
                .isBetween(0.95 * exact, 1.05 * exact)
                .isPositive();
    }
}
