package mlfs.evaluation;

import static mlfs.RandomInstances.dataset;
import static mlfs.RandomInstances.options;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import mlfs.RandomInstances;
import mlfs.RandomInstances.Kind;
import mlfs.common.Job;
import mlfs.common.Options;
import mlfs.data.Column;
import mlfs.data.Dataset;
import mlfs.data.Feature;
import mlfs.data.RowSets;
import mlfs.data.Split;
import mlfs.data.Stratifier;
import mulan.classifier.transformation.BinaryRelevance;
import mulan.evaluation.Evaluator;
import mulan.evaluation.MultipleEvaluation;
import mulan.evaluation.measure.AveragePrecision;
import mulan.evaluation.measure.Coverage;
import mulan.evaluation.measure.ExampleBasedFMeasure;
import mulan.evaluation.measure.HammingLoss;
import mulan.evaluation.measure.MacroFMeasure;
import mulan.evaluation.measure.MacroPrecision;
import mulan.evaluation.measure.MacroRecall;
import mulan.evaluation.measure.Measure;
import mulan.evaluation.measure.MicroFMeasure;
import mulan.evaluation.measure.MicroPrecision;
import mulan.evaluation.measure.MicroRecall;
import mulan.evaluation.measure.OneError;
import mulan.evaluation.measure.RankingLoss;
import mulan.evaluation.measure.SubsetAccuracy;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import weka.classifiers.trees.J48;
import weka.core.Attribute;
import weka.core.DenseInstance;
import weka.core.Instances;

class EvaluationTest {
    private static Evaluation crossValidate(Dataset data, String... settings) {
        Options options = options(settings);
        return Evaluation.run(Experiment.crossValidation(data, options, null), options, true, Job.silent());
    }

    private static Map<String, Measure> mulanMeasures(int labels) {
        return Map.ofEntries(
                Map.entry("micro_precision", new MicroPrecision(labels)),
                Map.entry("micro_recall", new MicroRecall(labels)),
                Map.entry("micro_f1", new MicroFMeasure(labels)),
                Map.entry("macro_precision", new MacroPrecision(labels)),
                Map.entry("macro_recall", new MacroRecall(labels)),
                Map.entry("macro_f1", new MacroFMeasure(labels)),
                Map.entry("hamming_loss", new HammingLoss()),
                Map.entry("subset_accuracy", new SubsetAccuracy()),
                Map.entry("example_f1", new ExampleBasedFMeasure()),
                Map.entry("ranking_loss", new RankingLoss()),
                Map.entry("one_error", new OneError()),
                Map.entry("coverage", new Coverage()),
                Map.entry("average_precision", new AveragePrecision()));
    }

    @ParameterizedTest
    @EnumSource(names = "MISSING_LABELS", mode = EnumSource.Mode.EXCLUDE)
    void foldsAndMeasuresEqualStockMulans(Kind kind) throws Exception {
        // Few rows and a tree, for empty labels, rows without labels and tied confidences.
        Instances data = RandomInstances.of(kind, 67, 1);
        Evaluator evaluator = new Evaluator();
        evaluator.setSeed(7);
        Map<String, Measure> measures = mulanMeasures(RandomInstances.LABELS.size());
        MultipleEvaluation theirs = evaluator.crossValidate(
                new BinaryRelevance(new J48()), RandomInstances.mulan(data), List.copyOf(measures.values()), 10);
        Map<String, Summary> ours = crossValidate(
                        dataset(data), "learner=j48", "k=all", "folds=10", "seed=7", "empty-labels=one")
                .measures();
        measures.forEach((name, measure) -> {
            assertThat(ours.get(name).mean()).as(name).isCloseTo(theirs.getMean(measure.getName()), within(1e-12));
        });
    }

    @ParameterizedTest
    @CsvSource({"23,5,1", "10,10,2", "101,3,0"})
    void foldsHaveWekasRowsInWekasOrder(int rows, int folds, int seed) {
        Instances data = new Instances("rows", new ArrayList<>(List.of(new Attribute("row"))), rows);
        IntStream.range(0, rows).forEach(row -> data.add(new DenseInstance(1, new double[] {row})));
        data.randomize(new Random(seed));
        for (int fold = 0; fold < folds; fold++) {
            Split split = Split.shuffled(rows, folds, seed).get(fold);
            assertThat(IntStream.of(split.train()).asDoubleStream().toArray())
                    .containsExactly(data.trainCV(folds, fold).attributeToDoubleArray(0));
            assertThat(IntStream.of(split.test()).asDoubleStream().toArray())
                    .containsExactly(data.testCV(folds, fold).attributeToDoubleArray(0));
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "k=30%",
                "learner=naive-bayes;scope=global;k=30%",
                "auto;k=50%",
                "scorer=random;k=30%",
                "method=chain;order=frequency",
                "decide=metalabeler"
            })
    void changingTestRowsChangesNoSelectionAndNoModel(String settings) {
        Instances data = RandomInstances.of(Kind.MISSING, 100, 1);
        int[] test = Split.shuffled(100, 5, 1).get(0).test();
        Instances changed = new Instances(data);
        Instances others = RandomInstances.of(Kind.MISSING, 100, 2);
        // Half of the fold's test rows are replaced, and gain words of their own. The rest show what the model is.
        int[] replaced = IntStream.of(test).limit(10).sorted().toArray();
        IntStream.of(replaced).forEach(row -> changed.set(row, others.get(row)));
        Dataset after = dataset(changed);
        List<Feature> features = new ArrayList<>(after.schema().features());
        List<Column> columns = new ArrayList<>(after.features());
        for (int word = 0; word < 20; word++) {
            features.add(word / 2, Feature.word("text", "new" + word));
            columns.add(word / 2, Column.ones(replaced));
        }
        Evaluation first = crossValidate(dataset(data), settings.split(";"));
        Evaluation second = crossValidate(after.withFeatures(features, columns), settings.split(";"));
        assertThat(second.folds().get(0).k()).isEqualTo(first.folds().get(0).k());
        assertThat(second.folds().get(0).distinctFeatures())
                .isEqualTo(first.folds().get(0).distinctFeatures());
        for (int row : Arrays.copyOfRange(test, 10, 20)) {
            for (int label = 0; label < 5; label++) {
                assertThat(second.predictions().score(row, label))
                        .isEqualTo(first.predictions().score(row, label));
            }
        }
        assertThat(second.measures()).isNotEqualTo(first.measures());
    }

    @Test
    void aSweepGivesWhatSingleRunsGive() {
        Dataset data = dataset(RandomInstances.of(Kind.SPARSE, 90, 1), RandomInstances.dag());
        List<String[]> variants = Stream.of(
                        "k=2",
                        "k=9;scope=global;aggregation=coverage",
                        "k=3;scope=global;aggregation=coverage",
                        "k=all",
                        "k=3;scorer=chi2",
                        "k=3;negatives=all")
                .map(text -> text.split(";"))
                .toList();
        List<Evaluation> swept = Evaluation.sweep(
                Experiment.crossValidation(data, Options.DEFAULTS, null),
                variants.stream().map(RandomInstances::options).toList(),
                false,
                Job.silent());
        assertThat(swept)
                .map(Evaluation::measures)
                .isEqualTo(variants.stream()
                        .map(settings -> crossValidate(data, settings).measures())
                        .toList());
    }

    @Test
    void theDeviationIsTheSamplesAndSkipsUndefinedFolds() {
        assertThat(Summary.of(DoubleStream.of(1, Double.NaN, 3, 5))).isEqualTo(new Summary(3, 2));
    }

    /** For sets of one size the index is the mean of Kuncheva's over all pairs, as its authors prove. */
    @Test
    void stabilityIsKunchevasIndexForSetsOfOneSize() {
        Random random = new Random(1);
        List<int[][]> folds = Stream.generate(() -> new int[][] {
                    random.ints(0, 12).distinct().limit(6).sorted().toArray(), {}
                })
                .limit(5)
                .toList();
        double chance = 6.0 * 6 / 40;
        double sum = 0;
        for (int first = 0; first < 5; first++) {
            for (int second = 0; second < first; second++) {
                int shared = RowSets.intersection(folds.get(first)[0], folds.get(second)[0]).length;
                sum += (shared - chance) / (6 - chance);
            }
        }
        assertThat(Stability.of(folds, 40)).isCloseTo(sum / 10, within(1e-12));
        assertThat(Stability.of(folds.subList(0, 1), 40)).isNaN();
    }

    @Test
    void stabilityTellsASignalFromKeepingEverything() {
        Dataset data = dataset(RandomInstances.of(Kind.NUMERIC, 600, 1));
        assertThat(crossValidate(data, "k=2").stability()).isBetween(0.7, 1.0);
        assertThat(crossValidate(data, "k=all").stability()).isNaN();
    }

    @Test
    void ownSplitsGiveWhatTheSameDrawnOnesGiveAndMayNotLeak() {
        Dataset data = dataset(RandomInstances.of(Kind.NUMERIC, 60, 1));
        Experiment own = Experiment.of(data, Split.shuffled(60, 5, 1));
        assertThat(Evaluation.run(own, RandomInstances.options(), false, Job.silent())
                        .measures())
                .isEqualTo(crossValidate(data).measures());
        assertThatThrownBy(() -> Experiment.of(data, List.of(new Split(new int[] {0, 1}, new int[] {1}))))
                .hasMessageContaining("row index 1 twice");
        assertThatThrownBy(() -> Experiment.of(data, List.of(new Split(new int[] {0, 1}, new int[] {60}))))
                .hasMessageContaining("0 to 59");
    }

    @Test
    void repeatsUseFurtherSeeds() {
        Dataset data = dataset(RandomInstances.of(Kind.NUMERIC, 60, 1));
        assertThat(crossValidate(data, "repeats=2", "seed=4").folds().subList(5, 10))
                .map(FoldResult::measures)
                .isEqualTo(crossValidate(data, "seed=5").folds().stream()
                        .map(FoldResult::measures)
                        .toList());
    }

    @Test
    void stratifiedFoldsSpreadEachLabelAndKeepGroupsWhole() {
        for (int seed = 0; seed < 20; seed++) {
            Dataset data = dataset(RandomInstances.of(Kind.BINARY, 100, seed));
            int[] rare = data.labels().get(4).rows();
            for (Split split :
                    Stratifier.folds(data.labels(), IntStream.range(0, 100).toArray(), 5, seed)) {
                assertThat(split.test().length).isBetween(18, 22);
                assertThat((double) RowSets.intersection(
                                        IntStream.of(split.test()).sorted().toArray(), rare)
                                .length)
                        .isCloseTo(rare.length / 5.0, within(1.0));
            }
            int[] groups =
                    IntStream.range(0, 100).map(row -> row * row % 97 % 6).toArray();
            List<Split> grouped = Stratifier.folds(seed % 2 == 0 ? data.labels() : List.of(), groups, 5, seed);
            assertThat(grouped.stream()
                            .flatMapToInt(split -> IntStream.of(split.test()))
                            .sorted()
                            .toArray())
                    .containsExactly(IntStream.range(0, 100).toArray());
            for (Split split : grouped) {
                assertThat(IntStream.of(split.test()).map(row -> groups[row]).toArray())
                        .isNotEmpty()
                        .doesNotContain(IntStream.of(split.train())
                                .map(row -> groups[row])
                                .toArray());
            }
        }
    }
}
