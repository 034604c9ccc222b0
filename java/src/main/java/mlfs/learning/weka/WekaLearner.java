package mlfs.learning.weka;

import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import mlfs.common.Job;
import mlfs.common.WekaObjects;
import mlfs.data.Dataset;
import mlfs.learning.DistinctRows;
import mlfs.learning.Learner;
import mlfs.selection.BinaryInstances;
import weka.classifiers.Classifier;
import weka.classifiers.bayes.NaiveBayes;
import weka.classifiers.lazy.IBk;
import weka.classifiers.trees.J48;
import weka.core.Instances;
import weka.core.WeightedInstancesHandler;
import weka.core.WekaPackageClassLoaderManager;

/** A real Weka classifier, given the problem's rows and its k columns. */
public final class WekaLearner extends Learner {
    private static final String LIBSVM = "weka.classifiers.functions.LibSVM";

    // These two learn the same model from fewer, weighted rows. AdaBoostM1 does not: merging changes the rounding
    // of its weights, which decides between tied stumps. IBk and LibSVM see single rows.
    private static final String TREE = WekaObjects.commandLine(new J48());
    private static final String BAYES = WekaObjects.commandLine(new NaiveBayes());

    /** Beyond this, a learner whose time grows with the square of the rows takes hours. */
    private static final int MANY_ROWS = 20_000;

    /** LibSVM's random generator is static: every fit seeds it, and a fit with {@code -B} draws from it. */
    private static final ReadWriteLock LIBSVM_GENERATOR = new ReentrantReadWriteLock();

    private final Classifier template;
    private final String commandLine;

    public WekaLearner(String name, Classifier template) {
        super(name);
        this.template = template;
        commandLine = WekaObjects.commandLine(template);
    }

    /** Through Weka's loader, which prefers an installed LibSVM package to the copy that comes with us. */
    public static Classifier libSvm() {
        return (Classifier) WekaObjects.call(
                () -> "LibSVM cannot be loaded", () -> WekaPackageClassLoaderManager.objectForName(LIBSVM));
    }

    @Override
    public WekaModel fit(Dataset problem) {
        Classifier classifier = WekaObjects.copy(template);
        // Without weights every sum is a whole number, so its order cannot matter.
        boolean countable = problem.weights() == null && hasTwoValuedFeatures(problem);
        boolean countedTree = countable && commandLine.equals(TREE);
        boolean countedBayes = countable && commandLine.equals(BAYES);
        Dataset rows = countedTree ? DistinctRows.merge(problem) : countedBayes ? SameCounts.of(problem) : problem;
        Instances instances = BinaryInstances.of(rows, !countedTree && WekaModel.prefersDense(classifier));
        boolean draws = commandLine.contains(LIBSVM) && commandLine.matches("(?s).*\\s-B\\b.*");
        Lock lock = draws ? LIBSVM_GENERATOR.writeLock() : LIBSVM_GENERATOR.readLock();
        return WekaObjects.call(
                () -> "The learner " + this + " cannot learn '"
                        + problem.hierarchy().name(0) + "' from this data; choose another --learner",
                () -> {
                    lock.lockInterruptibly();
                    try {
                        if (countedTree) {
                            CountedSplits.build((J48) classifier, instances);
                        } else {
                            classifier.buildClassifier(instances);
                        }
                    } finally {
                        lock.unlock();
                    }
                    return new WekaModel(classifier, new Instances(instances, 0));
                });
    }

    private static boolean hasTwoValuedFeatures(Dataset problem) {
        return DistinctRows.suits(problem.features())
                && problem.schema().features().stream()
                        .allMatch(feature -> feature.values().size() == 2);
    }

    @Override
    public boolean takesWeights() {
        return template instanceof WeightedInstancesHandler;
    }

    @Override
    public void advise(int rows, Job job) {
        if (rows > MANY_ROWS && (template instanceof IBk || commandLine.contains(LIBSVM))) {
            job.notice("The learner " + this + " does not scale to " + rows + " rows: its time grows with their square."
                    + " Use --sample 10000, or --learner logistic.");
        }
    }
}
