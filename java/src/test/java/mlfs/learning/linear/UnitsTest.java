package mlfs.learning.linear;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.Random;
import java.util.function.DoubleSupplier;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import mlfs.RandomInstances;
import mlfs.common.Job;
import mlfs.data.Column;
import mlfs.data.Dataset;
import mlfs.data.Feature;
import mlfs.data.Hierarchy;
import mlfs.data.Schema;
import mlfs.learning.Predictions;
import mlfs.options.Recipes;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class UnitsTest {
    private static final int ROWS = 300;

    /** A measurement, a mostly-zero amount, a count, a flag, a signed change and a gappy assay, each times its unit. */
    private static Dataset table(DoubleSupplier units) {
        Random random = new Random(1);
        List<DoubleSupplier> kinds = List.of(
                () -> 5 + random.nextGaussian(),
                () -> random.nextDouble() < 0.7 ? 0 : Math.exp(random.nextGaussian()),
                () -> random.nextDouble() < 0.6 ? 0 : 1 + random.nextInt(3),
                () -> random.nextDouble() < 0.3 ? 0 : 1,
                () -> random.nextDouble() < 0.7 ? 0 : random.nextGaussian(),
                () -> random.nextDouble() < 0.2 ? Double.NaN : random.nextDouble());
        List<double[]> cells = kinds.stream()
                .map(kind -> DoubleStream.generate(kind).limit(ROWS).toArray())
                .toList();
        Column label = Column.ones(IntStream.range(0, ROWS)
                .filter(row ->
                        cells.stream().limit(5).mapToDouble(own -> own[row]).sum() + random.nextGaussian() > 7)
                .toArray());
        List<Column> columns = cells.stream()
                .map(own -> {
                    double unit = units.getAsDouble();
                    return Column.of(
                            DoubleStream.of(own).map(cell -> cell * unit).toArray());
                })
                .toList();
        List<Feature> features =
                Stream.of("a", "b", "c", "d", "e", "f").map(Feature::numeric).toList();
        return new Dataset("table", new Schema(features, Hierarchy.flat(List.of("y"))), ROWS, columns, List.of(label));
    }

    private static double[] scores(Dataset data, String settings) {
        Predictions predictions = Recipes.trainer(RandomInstances.options(settings.split(" ")))
                .train(data, Job.silent())
                .predict(data, Job.silent());
        return IntStream.range(0, ROWS)
                .mapToDouble(row -> predictions.score(row, 0))
                .toArray();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "learner=logistic k=all",
                "learner=linear-svm k=all",
                "learner=logistic scorer=lasso k=3",
                "auto",
                "budget=4",
                "k=all"
            })
    void aColumnsUnitChangesNoLinearModel(String settings) {
        double[] usual = scores(table(() -> 1), settings);
        assertThat(DoubleStream.of(usual).max().orElseThrow()).isGreaterThan(0.9);
        Random random = new Random(2);
        for (DoubleSupplier units :
                List.<DoubleSupplier>of(() -> 1e-300, () -> 1e300, () -> Math.pow(10, random.nextDouble(-9, 9)))) {
            assertThat(scores(table(units), settings)).containsExactly(usual, within(1e-3));
        }
    }
}
