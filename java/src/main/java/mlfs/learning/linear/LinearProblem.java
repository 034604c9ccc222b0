package mlfs.learning.linear;

import java.util.Arrays;
import java.util.function.IntToDoubleFunction;
import mlfs.data.Dataset;
import mlfs.learning.DistinctRows;

/** A binary problem made ready for a linear solver. Each fit starts from the solution of the one before. */
public final class LinearProblem {
    private final Encoding encoding;
    private final NewtonSolver solver;

    LinearProblem(Dataset original, Loss loss) {
        Dataset problem = DistinctRows.merge(TouchedRows.merge(original));
        encoding = new Encoding(problem);
        double[] signedWeights = new double[problem.rowCount()];
        Arrays.setAll(signedWeights, row -> -problem.weight(row));
        for (int row : problem.labels().get(0).rows()) {
            signedWeights[row] = problem.weight(row);
        }
        solver = new NewtonSolver(new DesignMatrix(encoding.columns(), problem.rowCount()), signedWeights, loss);
    }

    /** A penalty is the inverse of LIBLINEAR's C. */
    public LinearModel fit(IntToDoubleFunction featurePenalties, double biasPenalty, double tolerance) {
        return encoding.decode(solver.solve(encoding.penalties(featurePenalties, biasPenalty), tolerance));
    }
}
