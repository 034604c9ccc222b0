package mlfs.learning;

import java.util.List;
import java.util.Locale;
import mlfs.common.InputException;
import mlfs.common.Job;
import mlfs.common.WekaObjects;
import mlfs.data.Dataset;
import mlfs.learning.linear.LinearLearner;
import mlfs.learning.weka.WekaLearner;
import mlfs.selection.embedded.Loss;
import weka.classifiers.Classifier;
import weka.classifiers.bayes.NaiveBayes;
import weka.classifiers.lazy.IBk;
import weka.classifiers.meta.AdaBoostM1;
import weka.classifiers.trees.J48;

/** Learns one binary problem. Its {@code toString} is its name or command line. */
public abstract class Learner {
    public static final List<String> NAMES =
            List.of("logistic", "linear-svm", "j48", "naive-bayes", "ibk", "libsvm", "adaboost");

    private final String name;

    protected Learner(String name) {
        this.name = name;
    }

    public static Learner parse(String text) {
        String typed = text.strip().toLowerCase(Locale.ROOT);
        return switch (typed) {
            case "logistic" -> new LinearLearner(typed, Loss.LOGISTIC);
            case "linear-svm" -> new LinearLearner(typed, Loss.SQUARED_HINGE);
            case "j48" -> new WekaLearner(typed, new J48());
            case "naive-bayes" -> new WekaLearner(typed, new NaiveBayes());
            case "ibk" -> new WekaLearner(typed, new IBk());
            case "adaboost" -> new WekaLearner(typed, new AdaBoostM1());
            case "libsvm" -> new WekaLearner(typed, WekaLearner.libSvm());
            default -> of(WekaObjects.fromCommandLine(Classifier.class, text, NAMES));
        };
    }

    /** A learner that fits copies of a configured Weka classifier. */
    public static Learner of(Classifier classifier) {
        return new WekaLearner(WekaObjects.commandLine(classifier), WekaObjects.copy(classifier));
    }

    /** A stored model's learner, as text only: parsing it would run a class that the file names. */
    public static Learner stored(String text) {
        return new Learner(text) {
            @Override
            public BinaryModel fit(Dataset problem) {
                throw new IllegalStateException("A stored model's learner is only a name.");
            }

            @Override
            public boolean takesWeights() {
                return true;
            }

            @Override
            public void advise(int rows, Job job) {}
        };
    }

    /** Fits a dataset with one label, which has both classes and no missing cell. */
    public abstract BinaryModel fit(Dataset problem);

    public abstract boolean takesWeights();

    /** Whether its models' numbers are meant as probabilities, and not only to rank and to decide by. */
    public boolean givesProbabilities() {
        return true;
    }

    /** Tells the user, before the work starts, what they should know about this learner on this many rows. */
    public abstract void advise(int rows, Job job);

    /** Refuses a learner that would ignore weights. {@code reason} says where they come from. */
    public final void requireWeights(String reason) {
        if (!takesWeights()) {
            throw new InputException(reason + ", but the learner " + shownName() + " cannot take weights."
                    + " These can: logistic, linear-svm, j48, naive-bayes, ibk, adaboost.");
        }
    }

    /** What a message calls it. */
    protected String shownName() {
        return name;
    }

    @Override
    public final String toString() {
        return name;
    }
}
