package mlfs.learning.weka;

import java.util.Collections;
import java.util.List;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import mlfs.common.Job;
import mlfs.common.WekaObjects;
import mlfs.data.Column;
import mlfs.data.Dataset;
import mlfs.learning.Learner;
import mlfs.selection.BinaryInstances;
import weka.classifiers.Classifier;
import weka.classifiers.bayes.NaiveBayes;
import weka.classifiers.lazy.IBk;
import weka.classifiers.meta.AdaBoostM1;
import weka.classifiers.trees.J48;
import weka.core.Instances;
import weka.core.SparseInstance;
import weka.core.WeightedInstancesHandler;
import weka.core.WekaPackageClassLoaderManager;

/** A real Weka classifier, given the problem's rows and its k columns. */
public final class WekaLearner extends Learner {
    private static final String LIBSVM = "weka.classifiers.functions.LibSVM";

    // With their default options, these have shortcuts to the model that Weka would learn.
    private static final String TREE = WekaObjects.commandLine(new J48());
    private static final String BAYES = WekaObjects.commandLine(new NaiveBayes());
    private static final String BOOSTING = WekaObjects.commandLine(new AdaBoostM1());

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
        Classifier classifier = commandLine.equals(TREE)
                ? new J48()
                : commandLine.equals(BAYES) ? new NaiveBayes() : WekaObjects.copy(template);
        return WekaObjects.call(
                () -> "The learner " + this + " cannot learn '"
                        + problem.hierarchy().name(0) + "' from this data; choose another --learner",
                () -> new WekaModel(classifier, build(classifier, problem)));
    }

    /** Trains the classifier, and gives its header. */
    private Instances build(Classifier classifier, Dataset problem) throws Exception {
        if (commandLine.equals(BAYES) && CountedBayes.suits(problem)) {
            Instances header = header(problem);
            CountedBayes.build((NaiveBayes) classifier, header, problem);
            return header;
        }
        if (commandLine.equals(BOOSTING) && StumpBoosting.suits(problem)) {
            Instances header = header(problem);
            StumpBoosting.build((AdaBoostM1) classifier, header, problem);
            return header;
        }
        if (commandLine.equals(TREE) && CountedTree.suits(problem)) {
            Instances header = header(problem);
            CountedTree.build((J48) classifier, header, problem);
            return header;
        }
        Instances rows = rows(classifier, problem);
        boolean draws = commandLine.contains(LIBSVM) && commandLine.matches("(?s).*\\s-B\\b.*");
        Lock lock = draws ? LIBSVM_GENERATOR.writeLock() : LIBSVM_GENERATOR.readLock();
        lock.lockInterruptibly();
        try {
            classifier.buildClassifier(rows);
        } finally {
            lock.unlock();
        }
        return new Instances(rows, 0);
    }

    private static Instances header(Dataset problem) {
        List<Column> empty = Collections.nCopies(problem.featureCount(), Column.EMPTY);
        return BinaryInstances.of(
                new Dataset(problem.name(), problem.schema(), 0, empty, List.of(Column.EMPTY)), false);
    }

    /**
     * Weka seeds many random choices from a row's text, which differs between sparse and dense rows. So a learner that
     * may make such choices gets rows of the kind that the data has, and any other the kind that it reads fastest.
     */
    private Instances rows(Classifier classifier, Dataset problem) {
        if (commandLine.equals(TREE) || commandLine.equals(BAYES) || !WekaModel.prefersDense(classifier)) {
            return BinaryInstances.of(problem, WekaModel.prefersDense(classifier));
        }
        boolean sparse = problem.schema().sparse();
        Instances rows = BinaryInstances.of(problem, !sparse);
        for (int row = 0; sparse && row < rows.size(); row++) {
            rows.set(row, new SparseInstance(rows.get(row)));
        }
        return rows;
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
