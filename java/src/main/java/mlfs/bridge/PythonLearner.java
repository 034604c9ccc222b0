package mlfs.bridge;

import mlfs.common.Job;
import mlfs.data.Dataset;
import mlfs.learning.BinaryModel;
import mlfs.learning.Learner;
import mlfs.options.LearnOptions;

/** A scikit-learn classifier, which stays in Python and is fitted there. */
final class PythonLearner extends Learner {
    private final int seed;

    private PythonLearner(String text, int seed) {
        super(text);
        this.seed = seed;
    }

    /** The learner for a text from Python, which may name one of the core's too. */
    static Learner parse(String text, int seed) {
        return PythonPart.kindOf(text) == null ? LearnOptions.LEARNER.parse(text) : new PythonLearner(text, seed);
    }

    @Override
    public BinaryModel fit(Dataset problem) {
        int number = Callback.fit(toString(), problem, seed);
        return new PythonModel(toString(), problem.hierarchy().name(0), number);
    }

    @Override
    public boolean takesWeights() {
        return PythonPart.kindOf(toString()) == PythonPart.WEIGHTED_LEARNER;
    }

    @Override
    protected String shownName() {
        return PythonPart.nameOf(toString());
    }

    @Override
    public void advise(int rows, Job job) {}
}
