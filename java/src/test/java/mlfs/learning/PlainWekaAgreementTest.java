package mlfs.learning;

import static mlfs.RandomInstances.dataset;
import static mlfs.RandomInstances.options;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import mlfs.PlainWeka;
import mlfs.RandomInstances;
import mlfs.RandomInstances.Kind;
import mlfs.common.Job;
import mlfs.common.Options;
import mlfs.data.Hierarchy;
import mlfs.options.Recipes;
import mulan.classifier.transformation.ClassifierChain;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import weka.classifiers.AbstractClassifier;
import weka.classifiers.Classifier;
import weka.classifiers.bayes.NaiveBayes;
import weka.classifiers.functions.LibSVM;
import weka.classifiers.lazy.IBk;
import weka.classifiers.meta.AdaBoostM1;
import weka.classifiers.trees.J48;
import weka.core.Instances;

class PlainWekaAgreementTest {
    private static final Map<String, Classifier> LEARNERS = new TreeMap<>(Map.of(
            "j48",
            new J48(),
            "naive-bayes",
            new NaiveBayes(),
            "ibk",
            new IBk(),
            "libsvm",
            new LibSVM(),
            "adaboost",
            new AdaBoostM1()));

    private static void assertEqual(double[][] ours, double[][] theirs) {
        for (int label = 0; label < theirs.length; label++) {
            assertThat(ours[label]).as("label %d", label).containsExactly(theirs[label], within(1e-12));
        }
    }

    private static double[][] predict(Options options, Instances train, Instances test, Hierarchy labels) {
        return Recipes.trainer(options)
                .train(dataset(train, labels), Job.silent())
                .predict(dataset(test, labels), Job.silent())
                .confidences();
    }

    static Stream<Arguments> learnersAndKinds() {
        return LEARNERS.keySet().stream().flatMap(name -> Stream.of(Kind.values())
                .filter(kind -> !(kind == Kind.WEIGHTED && name.equals("libsvm")))
                .map(kind -> Arguments.of(name, kind)));
    }

    @ParameterizedTest
    @MethodSource("learnersAndKinds")
    void eachLearnerGivesPlainWekasProbabilities(String name, Kind kind) throws Exception {
        Hierarchy flat = Hierarchy.flat(RandomInstances.LABELS);
        for (int k : new int[] {1, 4, 13}) {
            Instances train = RandomInstances.of(kind, 150, k);
            Instances test = RandomInstances.of(kind, 60, 99);
            assertEqual(
                    predict(options("learner=" + name, "k=" + k), train, test, flat),
                    PlainWeka.predict(LEARNERS.get(name), train, test, flat, k, false, true));
        }
    }

    @ParameterizedTest
    @EnumSource(Kind.class)
    void treesAndDagsAgreeWithAClassifierForEachNode(Kind kind) throws Exception {
        Instances train = RandomInstances.of(kind, 200, 3);
        Instances test = RandomInstances.of(kind, 50, 4);
        for (Hierarchy labels : List.of(RandomInstances.tree(), RandomInstances.dag())) {
            for (String scope : List.of("local", "global")) {
                for (String negatives : List.of("siblings", "all")) {
                    String name = negatives.equals("all") == scope.equals("local") ? "j48" : "naive-bayes";
                    assertEqual(
                            predict(
                                    options("learner=" + name, "k=4", "scope=" + scope, "negatives=" + negatives),
                                    train,
                                    test,
                                    labels),
                            PlainWeka.predict(
                                    LEARNERS.get(name),
                                    train,
                                    test,
                                    labels,
                                    4,
                                    scope.equals("global"),
                                    negatives.equals("siblings")));
                }
            }
        }
    }

    @Test
    void aCommandLineKeepsItsOptions() throws Exception {
        Instances train = RandomInstances.of(Kind.BINARY, 150, 3);
        Hierarchy flat = Hierarchy.flat(RandomInstances.LABELS);
        Classifier unpruned = AbstractClassifier.forName(J48.class.getName(), new String[] {"-U", "-M", "7"});
        assertEqual(
                predict(options("learner=weka.classifiers.trees.J48 -U -M 7", "k=5"), train, train, flat),
                PlainWeka.predict(unpruned, train, train, flat, 5, false, true));
    }

    @ParameterizedTest
    @CsvSource({
        "j48,BINARY,a b c d e",
        "naive-bayes,BINARY,e c a d b",
        "j48,NUMERIC,d e b a c",
        "naive-bayes,MISSING,a b c d e"
    })
    void aChainOnAllFeaturesIsMulansClassifierChain(String name, Kind kind, String order) throws Exception {
        Instances train = RandomInstances.of(kind, 150, 5);
        Instances test = RandomInstances.of(kind, 50, 6);
        ClassifierChain chain = new ClassifierChain(
                LEARNERS.get(name),
                Stream.of(order.split(" "))
                        .mapToInt(RandomInstances.LABELS::indexOf)
                        .toArray());
        chain.build(RandomInstances.mulan(train));
        double[][] theirs = new double[RandomInstances.LABELS.size()][test.size()];
        for (int row = 0; row < test.size(); row++) {
            double[] confidences = chain.makePrediction(test.get(row)).getConfidences();
            for (int label = 0; label < theirs.length; label++) {
                theirs[label][row] = confidences[label];
            }
        }
        assertEqual(
                predict(
                        options("method=chain", "k=all", "learner=" + name, "order=" + order.replace(' ', ',')),
                        train,
                        test,
                        Hierarchy.flat(RandomInstances.LABELS)),
                theirs);
    }
}
