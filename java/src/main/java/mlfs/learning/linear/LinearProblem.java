package mlfs.learning.linear;

import java.util.Arrays;
import java.util.function.IntToDoubleFunction;
import mlfs.data.Column;
import mlfs.data.Dataset;
import mlfs.learning.DistinctRows;

/** A binary problem made ready for a linear solver. Each fit starts from the solution of the one before. */
public final class LinearProblem {
    private static final int SHORT_ROW = 4;
    private static final int ROWS_FOR_A_COLUMN = 200;

    private final Encoding encoding;
    private final NewtonSolver solver;

    LinearProblem(Dataset original, Loss loss) {
        Dataset touched = TouchedRows.merge(original);
        Dataset problem = mayRepeat(touched) ? DistinctRows.merge(touched) : touched;
        encoding = new Encoding(problem);
        double[] signedWeights = new double[problem.rowCount()];
        Arrays.setAll(signedWeights, row -> -problem.weight(row));
        for (int row : problem.labels().get(0).rows()) {
            signedWeights[row] = problem.weight(row);
        }
        solver = new NewtonSolver(new DesignMatrix(encoding.columns(), problem.rowCount()), signedWeights, loss);
    }

    /** Long rows are seldom equal, unless they are very many or have few columns to differ in. */
    private static boolean mayRepeat(Dataset problem) {
        long cells = problem.features().stream().mapToLong(Column::size).sum();
        return cells < (long) SHORT_ROW * problem.rowCount()
                || problem.rowCount() > (long) ROWS_FOR_A_COLUMN * problem.featureCount();
    }

    /** A penalty is the inverse of LIBLINEAR's C. */
    public LinearModel fit(IntToDoubleFunction featurePenalties, double biasPenalty, double tolerance) {
        return encoding.decode(solver.solve(encoding.penalties(featurePenalties, biasPenalty), tolerance));
    }
}
