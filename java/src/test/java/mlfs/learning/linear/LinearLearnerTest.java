package mlfs.learning.linear;

import static mlfs.RandomInstances.dataset;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import de.bwaldvogel.liblinear.FeatureNode;
import de.bwaldvogel.liblinear.Linear;
import de.bwaldvogel.liblinear.Parameter;
import de.bwaldvogel.liblinear.SolverType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import mlfs.PlainWeka;
import mlfs.RandomInstances;
import mlfs.RandomInstances.Kind;
import mlfs.common.Job;
import mlfs.data.Column;
import mlfs.data.Dataset;
import mlfs.data.Feature;
import mlfs.data.Hierarchy;
import mlfs.data.Schema;
import mlfs.learning.Learner;
import mlfs.learning.Trainer;
import mlfs.options.Recipes;
import mlfs.selection.Problem;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import weka.core.Instances;

class LinearLearnerTest {
    private static Dataset problem(Kind kind, int label) {
        Dataset data = dataset(RandomInstances.of(kind, 400, label));
        return Problem.allOf(data, false)
                .get(label)
                .reduce(data, IntStream.range(0, data.featureCount()).toArray());
    }

    /** The documented encoding, written densely: one-hot, imputed, and standardised or else divided by its unit. */
    private static List<double[]> encoded(Dataset problem) {
        List<double[]> columns = new ArrayList<>();
        for (int feature = 0; feature < problem.featureCount(); feature++) {
            double[] cells = IntStream.range(0, problem.rowCount())
                    .mapToDouble(problem.features().get(feature)::at)
                    .toArray();
            double[] known =
                    DoubleStream.of(cells).filter(cell -> !Double.isNaN(cell)).toArray();
            int values = problem.feature(feature).values().size();
            double fill = values == 0
                    ? DoubleStream.of(known).average().orElse(0)
                    : PlainWeka.top(
                            IntStream.range(0, values)
                                    .mapToDouble(value -> DoubleStream.of(known)
                                            .filter(cell -> cell == value)
                                            .count())
                                    .toArray(),
                            1)[0];
            double[] filled = DoubleStream.of(cells)
                    .map(cell -> Double.isNaN(cell) ? fill : cell)
                    .toArray();
            if (values > 2) {
                IntStream.range(0, values)
                        .forEach(value -> columns.add(DoubleStream.of(filled)
                                .map(cell -> cell == value ? 1 : 0)
                                .toArray()));
            } else if (values == 0
                    && !problem.features().get(feature).isBinary()
                    && 2 * DoubleStream.of(known).filter(cell -> cell != 0).count() > known.length) {
                double deviation = Math.sqrt(DoubleStream.of(filled)
                        .map(cell -> (cell - fill) * (cell - fill))
                        .average()
                        .orElseThrow());
                columns.add(DoubleStream.of(filled)
                        .map(cell -> (cell - fill) / deviation)
                        .toArray());
            } else {
                double unit = values == 0 ? unit(known) : 1;
                columns.add(DoubleStream.of(filled).map(cell -> cell / unit).toArray());
            }
        }
        return columns;
    }

    /** The smallest non-zero cell if a quarter of them are that, and else their root mean square. */
    private static double unit(double[] known) {
        double[] sizes = DoubleStream.of(known)
                .filter(cell -> cell != 0)
                .map(Math::abs)
                .sorted()
                .toArray();
        if (sizes.length == 0) {
            return 1;
        }
        return sizes[(sizes.length - 1) / 4] == sizes[0]
                ? sizes[0]
                : Math.sqrt(DoubleStream.of(sizes)
                        .map(size -> size * size)
                        .average()
                        .orElseThrow());
    }

    private static double[] liblinearMargins(Dataset problem, SolverType solver) {
        List<double[]> columns = encoded(problem);
        de.bwaldvogel.liblinear.Problem input = new de.bwaldvogel.liblinear.Problem();
        input.l = problem.rowCount();
        input.n = columns.size() + 1;
        input.bias = 1;
        input.y = IntStream.range(0, input.l)
                .mapToDouble(row -> 2 * problem.labels().get(0).at(row) - 1)
                .toArray();
        input.x = IntStream.range(0, input.l)
                .mapToObj(row -> IntStream.range(0, input.n)
                        .mapToObj(j -> new FeatureNode(j + 1, j < columns.size() ? columns.get(j)[row] : 1))
                        .toArray(FeatureNode[]::new))
                .toArray(FeatureNode[][]::new);
        Linear.disableDebugOutput();
        double[] weights = Linear.train(input, new Parameter(solver, 1, 1e-9)).getFeatureWeights();
        return Stream.of(input.x)
                .mapToDouble(row -> Stream.of(row)
                        .mapToDouble(node -> weights[node.getIndex() - 1] * node.getValue())
                        .sum())
                .toArray();
    }

    @ParameterizedTest
    @EnumSource(names = "WEIGHTED", mode = EnumSource.Mode.EXCLUDE)
    void bothLearnersReachLiblinearsOptimum(Kind kind) {
        for (int label : new int[] {1, 4}) {
            Dataset problem = problem(kind, label);
            Map.of("logistic", SolverType.L2R_LR, "linear-svm", SolverType.L2R_L2LOSS_SVC)
                    .forEach((name, solver) -> {
                        double[] theirs = liblinearMargins(problem, solver);
                        LinearLearner learner = (LinearLearner) Learner.parse(name);
                        assertThat(learner.prepare(problem).fit(1e-9).margins(problem.features(), problem.rowCount()))
                                .containsExactly(theirs, within(1e-4));
                        assertThat(learner.fit(problem).probabilities(problem.features(), problem.rowCount()))
                                .containsExactly(
                                        DoubleStream.of(theirs)
                                                .map(LinearModel::logistic)
                                                .toArray(),
                                        within(0.01));
                    });
        }
    }

    /** Counts of 300 words. One row in {@code withWords} has any, and some of those are very long. */
    private static Dataset counts(int rows, int withWords) {
        Random random = new Random(1);
        double[][] cells = new double[300][rows];
        double[] truth = new double[rows];
        for (int row = 0; row < rows; row++) {
            truth[row] = random.nextDouble() < 0.2 ? 1 : 0;
            int burst = random.nextDouble() < 0.05 ? 100 : 2;
            for (int word = 0; row % withWords == 0 && word < cells.length; word++) {
                boolean present = random.nextDouble() < (word < 30 && truth[row] == 1 ? 0.25 : 0.1);
                cells[word][row] = present ? 1 + random.nextInt(burst) : 0;
            }
        }
        Schema schema = new Schema(
                IntStream.range(0, cells.length)
                        .mapToObj(i -> Feature.numeric("w" + i))
                        .toList(),
                Hierarchy.flat(List.of("y")));
        return new Dataset(
                "counts", schema, rows, Stream.of(cells).map(Column::of).toList(), List.of(Column.of(truth)));
    }

    @ParameterizedTest
    @CsvSource({"logistic,L2R_LR,1", "linear-svm,L2R_L2LOSS_SVC,1", "logistic,L2R_LR,10"})
    void longRowsAndEmptyRowsLeaveTheOptimumAsItIs(String name, SolverType solver, int withWords) {
        Dataset problem = counts(700, withWords);
        LinearModel ours =
                ((LinearLearner) Learner.parse(name)).prepare(problem).fit(1e-9);
        assertThat(ours.margins(problem.features(), problem.rowCount()))
                .containsExactly(liblinearMargins(problem, solver), within(1e-2));
    }

    @ParameterizedTest
    @EnumSource(names = {"BINARY", "MISSING"})
    void aWeightOfTwoIsTheRowTwice(Kind kind) {
        Instances weighted = RandomInstances.of(kind, 120, 1);
        Instances repeated = new Instances(weighted);
        for (int row = 0; row < weighted.size(); row += 3) {
            repeated.add(weighted.get(row));
            weighted.get(row).setWeight(2);
        }
        Trainer trainer = Recipes.trainer(RandomInstances.options("k=6"));
        assertThat(trainer.train(dataset(weighted), Job.silent())
                        .predict(dataset(repeated), Job.silent())
                        .confidences()[1])
                .containsExactly(
                        trainer.train(dataset(repeated), Job.silent())
                                .predict(dataset(repeated), Job.silent())
                                .confidences()[1],
                        within(1e-9));
    }
}
