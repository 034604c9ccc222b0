package mlfs.learning.tuning.panel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import mlfs.data.Column;
import mlfs.data.Dataset;
import mlfs.data.Hierarchy;
import mlfs.data.Schema;
import mlfs.learning.tuning.InnerFold;
import mlfs.learning.tuning.LabelSample;
import mlfs.learning.tuning.TuningGoal;
import mlfs.selection.Problem;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import weka.core.matrix.Matrix;

class LeastSquaresTest {
    private static final int ROWS = 60;
    private static final int HELD_OUT = 15;
    private static final int WIDTH = 8;

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2})
    void afterAnyEntriesAndExitsTheGainsAreThoseOfAFreshFitWithoutTheHeldOutRows(int seed) {
        Random random = new Random(seed);
        double[][] cells = new double[WIDTH][];
        Arrays.setAll(
                cells,
                column -> random.ints(ROWS, 0, 2 + column).asDoubleStream().toArray());
        double[][] labels = new double[2][];
        Arrays.setAll(labels, label -> random.ints(ROWS, 0, 2).asDoubleStream().toArray());
        Dataset data = new Dataset(
                "random",
                new Schema(List.of(), Hierarchy.flat(List.of("a", "b"))),
                ROWS,
                List.of(),
                Arrays.stream(labels).map(Column::of).toList());
        InnerFold fold =
                new InnerFold(data, IntStream.range(ROWS - HELD_OUT, ROWS).toArray());
        Targets targets = new Targets(data, LabelSample.of(Problem.allOf(data, false), 2), fold, TuningGoal.MICRO_F1);
        List<int[]> sets = List.of(new int[] {3}, new int[] {5, 0, 6});
        LeastSquares fit = new LeastSquares(
                Arrays.stream(cells).map(Column::of).map(Regressor::of).toList(), sets, targets);

        List<Integer> entered = new ArrayList<>();
        double[] gains = new double[WIDTH];
        for (int step = 0; step < 30; step++) {
            Integer moved = random.nextInt(WIDTH);
            if (entered.remove(moved)) {
                fit.leave(moved);
            } else {
                fit.enter(moved);
                entered.add(moved);
            }
            for (int set = 0; set < sets.size(); set++) {
                fit.gains(set, gains);
                List<Integer> more = new ArrayList<>(entered);
                for (int place = 0; place < sets.get(set).length; place++) {
                    double before = explained(cells, more, labels);
                    if (!more.contains(sets.get(set)[place])) {
                        more.add(sets.get(set)[place]);
                    }
                    assertThat(gains[place]).isCloseTo(explained(cells, more, labels) - before, within(1e-9));
                }
            }
        }
    }

    /** By Weka's matrices, from the normal equations. */
    private static double explained(double[][] cells, List<Integer> columns, double[][] labels) {
        if (columns.isEmpty()) {
            return 0;
        }
        Matrix x = centred(columns.stream().map(column -> cells[column]).toArray(double[][]::new));
        Matrix products = x.times(centred(labels).transpose());
        Matrix ridge = Matrix.identity(columns.size(), columns.size()).times(LeastSquares.RIDGE);
        return products.transpose()
                .times(x.times(x.transpose()).plus(ridge).solve(products))
                .trace();
    }

    private static Matrix centred(double[][] columns) {
        return new Matrix(Arrays.stream(columns)
                .map(all -> Arrays.copyOf(all, ROWS - HELD_OUT))
                .map(own -> Arrays.stream(own)
                        .map(cell -> cell - Arrays.stream(own).sum() / own.length)
                        .toArray())
                .toArray(double[][]::new));
    }
}
