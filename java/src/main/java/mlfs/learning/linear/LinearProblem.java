package mlfs.learning.linear;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import mlfs.data.Column;
import mlfs.data.Dataset;
import mlfs.data.encoding.Basis;
import mlfs.data.encoding.Encoder;
import mlfs.learning.DistinctRows;
import mlfs.selection.embedded.Loss;

/** A binary problem made ready for a linear solver. */
final class LinearProblem {
    private static final int SHORT_ROW = 4;
    private static final int ROWS_FOR_A_COLUMN = 200;

    private final Dataset problem;
    private final List<Basis> bases = new ArrayList<>();
    private final NewtonSolver solver;

    LinearProblem(Dataset original, Loss loss) {
        Dataset touched = TouchedRows.merge(original);
        problem = mayRepeat(touched) ? DistinctRows.merge(touched) : touched;
        Encoder encoder = new Encoder(problem);
        List<Column> columns = new ArrayList<>();
        for (int feature = 0; feature < problem.featureCount(); feature++) {
            List<Basis> own = encoder.straight(feature);
            bases.addAll(own);
            columns.addAll(encoder.columns(own));
        }
        double[] signedWeights = new double[problem.rowCount()];
        Arrays.setAll(signedWeights, row -> -problem.weight(row));
        for (int row : problem.labels().get(0).rows()) {
            signedWeights[row] = problem.weight(row);
        }
        solver = new NewtonSolver(new DesignMatrix(columns, problem.rowCount()), signedWeights, loss);
    }

    /** Long rows are seldom equal, unless they are very many or have few columns to differ in. */
    private static boolean mayRepeat(Dataset problem) {
        long cells = problem.features().stream().mapToLong(Column::size).sum();
        return cells < (long) SHORT_ROW * problem.rowCount()
                || problem.rowCount() > (long) ROWS_FOR_A_COLUMN * problem.featureCount();
    }

    LinearModel fit(double tolerance) {
        double[] weights = solver.solve(tolerance);
        int[] features = IntStream.range(0, problem.featureCount()).toArray();
        return Decoder.decode(problem, features, bases, weights, weights[bases.size()]);
    }
}
