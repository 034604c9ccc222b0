package mlfs.learning.tuning.elastic;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import de.bwaldvogel.liblinear.FeatureNode;
import de.bwaldvogel.liblinear.Linear;
import de.bwaldvogel.liblinear.Parameter;
import de.bwaldvogel.liblinear.SolverType;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import mlfs.MixedData;
import mlfs.MixedData.Kind;
import mlfs.common.Job;
import mlfs.data.Column;
import mlfs.data.Dataset;
import mlfs.data.Hierarchy;
import mlfs.learning.linear.LinearModel;
import mlfs.learning.tuning.InnerFold;
import mlfs.learning.tuning.heldout.FoldMargins;
import mlfs.learning.tuning.names.NamePrior;
import mlfs.selection.Problem;
import mlfs.selection.embedded.Loss;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class DualSolverTest {
    private static final int ROWS = 200;
    private static final double COST = 0.7;

    /** One label of some data, with all columns at a scale of 1. */
    private record Case(Design design, Problem problem) {
        static Case of(Dataset data, boolean splines, int label) {
            return new Case(
                    new Design(data, null, splines, new BitSet(), true, Job.silent()),
                    Problem.allOf(data, false).get(label));
        }

        LabelMatrix matrix(double negatives) {
            InnerFold whole = new InnerFold(design.data, new int[0]);
            Candidates screened = new Screen(design, whole, null, 1)
                    .candidates(problem, design.width(), null, null, new Screen.Sums(design), new Screen.Sums(design));
            Arrays.fill(screened.scales(), 1);
            return new RowSampler(design).sample(problem, whole, screened, NamePrior.NONE, negatives);
        }

        /** By the dual solver alone. */
        LabelWeights fitDual(Loss loss, double lasso) {
            LabelMatrix matrix = matrix(ROWS);
            DualSolver solver = new DualSolver(matrix, loss);
            assertThat(solver.solve(COST, lasso, 1e-9, 5000)).isTrue();
            return new LabelWeights(matrix.candidates(), solver.weights(), null, solver.bias(), NamePrior.NONE);
        }

        LabelWeights fit(Loss loss, double lasso, double negatives) {
            LabelSolver solver = new LabelSolver(matrix(negatives), loss);
            solver.solve(COST, lasso, 1e-9);
            return solver.solution(true);
        }

        double cell(int row, int column) {
            return column < design.denseWidth
                    ? design.dense[row][column]
                    : design.sparse.get(column).at(row);
        }

        double sign(int row) {
            return Arrays.binarySearch(problem.positives(), row) >= 0 ? 1 : -1;
        }

        double[] byColumn(LabelWeights fitted) {
            double[] weights = new double[design.width()];
            IntStream.range(0, fitted.weights().length)
                    .forEach(place -> weights[fitted.used().columns()[place]] = fitted.weights()[place]);
            return weights;
        }

        double margin(int row, double[] weights, double bias) {
            return bias
                    + IntStream.range(0, weights.length)
                            .mapToDouble(j -> weights[j] * cell(row, j))
                            .sum();
        }
    }

    /** With as many positives as negatives the bias starts at 0, as LIBLINEAR's does. */
    @ParameterizedTest
    @EnumSource(Loss.class)
    void withoutALassoItReachesLiblinearsOptimum(Loss loss) {
        Dataset mixed = MixedData.of(Kind.MISSING, ROWS, 1);
        Dataset data = mixed.withLabels(
                Hierarchy.flat(List.of("y")),
                List.of(Column.ones(IntStream.range(0, ROWS / 2).toArray())));
        Case own = Case.of(data, true, 0);
        int width = own.design.width();
        de.bwaldvogel.liblinear.Problem input = new de.bwaldvogel.liblinear.Problem();
        input.l = ROWS;
        input.n = width + 1;
        input.bias = -1;
        input.y = IntStream.range(0, ROWS).mapToDouble(own::sign).toArray();
        double constant = Math.sqrt(DualSolver.BIAS_VARIANCE / COST);
        input.x = IntStream.range(0, ROWS)
                .mapToObj(row -> IntStream.rangeClosed(0, width)
                        .mapToObj(j -> new FeatureNode(j + 1, j < width ? own.cell(row, j) : constant))
                        .toArray(FeatureNode[]::new))
                .toArray(FeatureNode[][]::new);
        Linear.disableDebugOutput();
        SolverType type = loss == Loss.LOGISTIC ? SolverType.L2R_LR : SolverType.L2R_L2LOSS_SVC;
        double[] theirs = Linear.train(input, new Parameter(type, COST, 1e-9)).getFeatureWeights();
        LabelWeights ours = own.fitDual(loss, 0);
        assertThat(own.byColumn(ours)).containsExactly(Arrays.copyOf(theirs, width), within(0.01));
        assertThat(ours.bias()).isCloseTo(theirs[width] * constant, within(0.01));
    }

    @ParameterizedTest
    @EnumSource(Kind.class)
    void withALassoNeitherSolverLeavesAWeightThatCouldMoveToAdvantage(Kind kind) {
        double lasso = 3;
        Case own = Case.of(MixedData.of(kind, ROWS, 1), false, 1);
        for (Loss loss : Loss.values()) {
            for (LabelWeights fitted : List.of(own.fitDual(loss, lasso), own.fit(loss, lasso, ROWS))) {
                double[] weights = own.byColumn(fitted);
                assertThat(Arrays.stream(weights).filter(weight -> weight != 0).count())
                        .isStrictlyBetween(0L, (long) weights.length);
                for (int column = 0; column < weights.length; column++) {
                    double pull = 0;
                    for (int row = 0; row < ROWS; row++) {
                        double right = own.sign(row) * own.margin(row, weights, fitted.bias());
                        double steepness =
                                loss == Loss.LOGISTIC ? LinearModel.logistic(-right) : 2 * Math.max(0, 1 - right);
                        pull += own.sign(row) * own.cell(row, column) * steepness;
                    }
                    double held = weights[column] == 0
                            ? Math.max(-lasso, Math.min(lasso, pull))
                            : Math.signum(weights[column]) * lasso + weights[column] / COST;
                    assertThat(pull).isCloseTo(held, within(0.02));
                }
            }
        }
    }

    @ParameterizedTest
    @EnumSource(Kind.class)
    void theModelOnRawCellsHasTheMarginsOfTheEncodedColumns(Kind kind) {
        Dataset data = MixedData.of(kind, ROWS, 1);
        for (boolean splines : new boolean[] {false, true}) {
            Case own = Case.of(data, splines, 1);
            LabelWeights fitted = own.fit(Loss.LOGISTIC, 0.1, ROWS);
            int[] features = fitted.ranking(own.design).columns();
            FoldMargins expected =
                    fitted.margins(own.design, IntStream.range(0, ROWS).toArray());
            double[] margins = fitted.model(features, own.design)
                    .margins(data.keepFeatures(features).features(), ROWS);
            assertThat(expected.touched().length).isGreaterThan(150);
            assertThat(Candidates.pick(margins, expected.touched())).containsExactly(expected.margins(), within(1e-4));
        }
    }

    @Test
    void aSampleOfTheNegativesGivesNearlyTheWeightsOfThemAll() {
        Case own = Case.of(BudgetTest.documents(20_000, 200, label -> 2, 1), false, 7);
        LabelWeights whole = own.fit(Loss.LOGISTIC, 1, 20_000);
        LabelWeights sampled = own.fit(Loss.LOGISTIC, 1, 900);
        assertThat(Arrays.stream(whole.weights()).max().orElseThrow()).isGreaterThan(5);
        assertThat(sampled.bias()).isCloseTo(whole.bias(), within(0.15));
        assertThat(own.byColumn(sampled)).containsExactly(own.byColumn(whole), within(0.15));
    }
}
