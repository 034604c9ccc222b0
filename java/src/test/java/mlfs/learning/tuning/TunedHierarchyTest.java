package mlfs.learning.tuning;

import static mlfs.RandomInstances.options;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import mlfs.common.Job;
import mlfs.data.Column;
import mlfs.data.Dataset;
import mlfs.data.Feature;
import mlfs.data.Hierarchy;
import mlfs.data.Schema;
import mlfs.learning.Model;
import mlfs.learning.Predictions;
import mlfs.learning.linear.LinearModel;
import mlfs.options.Recipes;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TunedHierarchyTest {
    private static final int FEATURES = 12;
    private static final Hierarchy DIAMOND = Hierarchy.of(
            List.of("top", "left", "right", "both"),
            Map.of("left", List.of("top"), "right", List.of("top"), "both", List.of("left", "right")));

    /** @param truth by row and label, the probability with which it was drawn */
    private record Drawn(Dataset data, double[][] truth) {}

    /** The root is likely at both ends of the first feature, which no straight line can say. */
    private static Drawn draw(int rows, long seed) {
        Random random = new Random(seed);
        double[][] cells = new double[FEATURES][rows];
        double[][] labels = new double[4][rows];
        double[][] truth = new double[rows][];
        for (int row = 0; row < rows; row++) {
            double[] x =
                    DoubleStream.generate(random::nextGaussian).limit(FEATURES).toArray();
            double top = LinearModel.logistic(3 * Math.abs(x[0]) - 2);
            double left = LinearModel.logistic(x[1] + x[2] + x[3]);
            double right = LinearModel.logistic(x[4] - x[5] + 1);
            double both = LinearModel.logistic(2 * x[6]);
            truth[row] = new double[] {top, top * left, top * right, top * left * right * both};
            labels[0][row] = random.nextDouble() < top ? 1 : 0;
            labels[1][row] = random.nextDouble() < left ? labels[0][row] : 0;
            labels[2][row] = random.nextDouble() < right ? labels[0][row] : 0;
            labels[3][row] = random.nextDouble() < both ? labels[1][row] * labels[2][row] : 0;
            for (int feature = 0; feature < FEATURES; feature++) {
                cells[feature][row] = feature == 7 && row % 5 == 0 ? Double.NaN : 100 + 7 * x[feature];
            }
        }
        Schema schema = new Schema(
                IntStream.range(0, FEATURES)
                        .mapToObj(i -> Feature.numeric("x" + i))
                        .toList(),
                DIAMOND);
        return new Drawn(
                new Dataset(
                        "diamond",
                        schema,
                        rows,
                        Stream.of(cells).map(Column::of).toList(),
                        Stream.of(labels).map(Column::of).toList()),
                truth);
    }

    @ParameterizedTest
    @ValueSource(strings = {"micro_f1", "micro_auprc"})
    void trueProbabilitiesComeNearThoseThatDrewTheLabels(String goal) {
        Model model = Recipes.trainer(options("auto", "optimize=" + goal)).train(draw(3000, 1).data, Job.silent());
        Drawn test = draw(500, 2);
        Predictions said = model.stream(Job.silent()).withConfidences().apply(test.data);
        for (int label = 0; label < DIAMOND.size(); label++) {
            double gap = 0;
            for (int row = 0; row < said.rowCount(); row++) {
                gap += Math.abs(said.scores(row)[label] - test.truth[row][label]);
            }
            assertThat(gap / said.rowCount()).as(DIAMOND.name(label)).isCloseTo(0, within(0.05));
        }
    }

    @Test
    void aLabelFindsItsFeaturesUnlessKHoldsIt() {
        Dataset data = draw(600, 1).data;
        Model free = Recipes.trainer(options("auto", "optimize=micro_auprc")).train(data, Job.silent());
        Model held = Recipes.trainer(options("auto", "optimize=micro_auprc", "k=10%"))
                .train(data, Job.silent());
        assertThat(free.features(1).top(3).features()).containsExactlyInAnyOrder(1, 2, 3);
        assertThat(held.features(1).size()).isOne();
    }
}
