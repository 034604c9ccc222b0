package mlfs.learning.linear;

import mlfs.common.Job;
import mlfs.data.Dataset;
import mlfs.learning.Learner;
import mlfs.selection.embedded.Loss;

/** L2-regularised logistic regression or linear SVM, fed straight from the sparse columns. */
public final class LinearLearner extends Learner {
    /** The C of a plain fit, which is LIBLINEAR's default. */
    public static final double DEFAULT_COST = 1;

    private final Loss loss;

    public LinearLearner(String name, Loss loss) {
        super(name);
        this.loss = loss;
    }

    @Override
    public LinearModel fit(Dataset problem) {
        return prepare(problem).fit(NewtonSolver.TOLERANCE);
    }

    public Loss loss() {
        return loss;
    }

    LinearProblem prepare(Dataset problem) {
        return new LinearProblem(problem, loss);
    }

    @Override
    public boolean takesWeights() {
        return true;
    }

    @Override
    public boolean givesProbabilities() {
        return loss == Loss.LOGISTIC;
    }

    @Override
    public void advise(int rows, Job job) {}
}
