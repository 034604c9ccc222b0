package mlfs;

import java.util.Arrays;
import java.util.Comparator;
import java.util.stream.IntStream;
import mlfs.data.Hierarchy;
import weka.attributeSelection.ASEvaluation;
import weka.attributeSelection.AttributeEvaluator;
import weka.attributeSelection.InfoGainAttributeEval;
import weka.classifiers.AbstractClassifier;
import weka.classifiers.Classifier;
import weka.core.Instances;
import weka.filters.Filter;
import weka.filters.unsupervised.attribute.Remove;

/** The method written the slow and obvious way on Weka's own filters, evaluators and classifiers: the tests' oracle. */
public final class PlainWeka {
    private static final int[] ALL_FEATURES =
            IntStream.range(0, RandomInstances.FEATURES).toArray();

    private PlainWeka() {}

    /** The rows where the label is known and the given parents are positive, with the given columns and the label. */
    public static Instances problem(Instances data, int label, int[] parents, int[] columns) throws Exception {
        Instances rows = new Instances(data);
        rows.removeIf(row -> row.isMissing(RandomInstances.FEATURES + label)
                || IntStream.of(parents).anyMatch(parent -> row.value(RandomInstances.FEATURES + parent) != 1));
        return reduce(rows, label, columns);
    }

    public static Instances reduce(Instances data, int label, int[] columns) throws Exception {
        Remove remove = new Remove();
        remove.setAttributeIndicesArray(
                IntStream.concat(IntStream.of(columns).sorted(), IntStream.of(RandomInstances.FEATURES + label))
                        .toArray());
        remove.setInvertSelection(true);
        remove.setInputFormat(data);
        Instances reduced = Filter.useFilter(data, remove);
        reduced.setClassIndex(reduced.numAttributes() - 1);
        return reduced;
    }

    public static double[] scores(ASEvaluation evaluator, Instances data, int label, int[] parents) throws Exception {
        // Weka's evaluators count with the weights, but do not declare that they can.
        evaluator.setDoNotCheckCapabilities(true);
        evaluator.buildEvaluator(problem(data, label, parents, ALL_FEATURES));
        double[] scores = new double[RandomInstances.FEATURES];
        for (int feature = 0; feature < scores.length; feature++) {
            scores[feature] = ((AttributeEvaluator) evaluator).evaluateAttribute(feature);
        }
        return scores;
    }

    public static int[] top(double[] scores, int k) {
        return IntStream.range(0, scores.length)
                .boxed()
                .sorted(Comparator.comparingLong(feature -> -Math.round(scores[feature] * 1e12)))
                .limit(k)
                .mapToInt(Integer::intValue)
                .toArray();
    }

    /** Confidences by label and test row, from information gain and one classifier for each node. */
    public static double[][] predict(
            Classifier learner,
            Instances train,
            Instances test,
            Hierarchy labels,
            int k,
            boolean global,
            boolean siblings)
            throws Exception {
        double[] mean = new double[RandomInstances.FEATURES];
        for (int label = 0; label < labels.size(); label++) {
            double[] scores = scores(new InfoGainAttributeEval(), train, label, new int[0]);
            Arrays.setAll(mean, feature -> mean[feature] + scores[feature] / labels.size());
        }
        double[][] confidences = new double[labels.size()][test.size()];
        // Parents come before their children in the generated data.
        for (int label = 0; label < labels.size(); label++) {
            int[] parents = siblings ? labels.parents(label) : new int[0];
            int[] columns = top(global ? mean : scores(new InfoGainAttributeEval(), train, label, parents), k);
            Classifier classifier = AbstractClassifier.makeCopy(learner);
            classifier.buildClassifier(problem(train, label, parents, columns));
            Instances rows = reduce(test, label, columns);
            for (int row = 0; row < rows.size(); row++) {
                rows.get(row).setClassMissing();
                confidences[label][row] = classifier.distributionForInstance(rows.get(row))[1];
            }
        }
        for (int row = 0; !labels.isFlat() && row < test.size(); row++) {
            followPaths(confidences, row, labels, siblings);
        }
        return confidences;
    }

    /** Turns one row's own probabilities into those of whole paths, kept on the side of 0.5 that the nodes choose. */
    private static void followPaths(double[][] confidences, int row, Hierarchy labels, boolean conditional) {
        double[] own =
                Arrays.stream(confidences).mapToDouble(label -> label[row]).toArray();
        for (int label = 0; label < own.length; label++) {
            double[] path = withAncestors(label, labels)
                    .distinct()
                    .mapToDouble(node -> own[node])
                    .toArray();
            double least = Arrays.stream(path).min().orElseThrow();
            double product = Arrays.stream(path).reduce(1, (first, second) -> first * second);
            double sided =
                    least >= 0.5 ? Math.max(product, 0.5 + product / 100) : Math.min(product, 0.49 + product / 100);
            confidences[label][row] = conditional ? sided : least;
        }
    }

    private static IntStream withAncestors(int label, Hierarchy labels) {
        return IntStream.concat(
                IntStream.of(label),
                IntStream.of(labels.parents(label)).flatMap(parent -> withAncestors(parent, labels)));
    }
}
