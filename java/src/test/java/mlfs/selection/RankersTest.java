package mlfs.selection;

import static mlfs.RandomInstances.dataset;
import static mlfs.RandomInstances.options;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import mlfs.RandomInstances;
import mlfs.RandomInstances.Kind;
import mlfs.common.InputException;
import mlfs.common.Job;
import mlfs.common.Options;
import mlfs.data.Column;
import mlfs.data.Dataset;
import mlfs.data.Feature;
import mlfs.data.Hierarchy;
import mlfs.data.Schema;
import mlfs.evaluation.SelectionReport;
import mlfs.options.Recipes;
import mlfs.options.SelectOptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import weka.attributeSelection.ReliefFAttributeEval;
import weka.core.Attribute;
import weka.core.Instances;

/** What every listed ranker must do, and what becomes of a user's own. */
class RankersTest {
    private static final Dataset TREE = dataset(RandomInstances.of(Kind.MISSING, 90, 2), RandomInstances.tree());
    private static final Dataset FLAT = dataset(RandomInstances.of(Kind.BINARY, 90, 3));

    static List<Scorer> listed() {
        return Rankers.ALL;
    }

    private static Selection select(Dataset data, Scorer scorer, String... settings) {
        Options options = options(settings).with(SelectOptions.SCORER, scorer);
        return SelectOptions.select(new Selector(data), options, new Job(options, new Job.Listener() {}));
    }

    @ParameterizedTest
    @MethodSource("listed")
    void aSmallerKIsAPrefixWhateverTheThreads(Scorer scorer) {
        Selection few = select(TREE, scorer, "k=2", "threads=1");
        Selection more = select(TREE, scorer, "k=5", "threads=3");
        assertThat(few.global() != null).isEqualTo(scorer.isGlobal());
        for (int label = 0; label < TREE.labelCount(); label++) {
            Ranking longer = more.byLabel().get(label);
            assertThat(longer.features()).doesNotHaveDuplicates();
            assertThat(longer.size()).isEqualTo(more.problems().get(label).isConstant() ? 0 : 5);
            assertThat(few.byLabel().get(label)).usingRecursiveComparison().isEqualTo(longer.top(2));
        }
    }

    @ParameterizedTest
    @MethodSource("listed")
    void itIsReportedTunedAndDocumented(Scorer scorer) throws Exception {
        Options options = options("k=3").with(SelectOptions.SCORER, scorer);
        SelectionReport report = SelectionReport.of(FLAT, options, Job.silent());
        assertThat(report.global()).hasSize(3);
        assertThat(Double.isNaN(report.d1())).isEqualTo(scorer.isGlobal());
        assertThat(Recipes.trainer(options.with(options("auto=true")))
                        .train(FLAT, Job.silent())
                        .usedFeatures()
                        .cardinality())
                .isPositive();
        assertThat(Files.readString(Path.of("docs/rankers.md"))).contains("| `" + scorer.name() + "` |");
    }

    @ParameterizedTest
    @MethodSource("listed")
    void aChainsLinkSeesOnlyEarlierLabels(Scorer scorer) {
        if (scorer.isGlobal()) {
            assertThatThrownBy(() -> select(FLAT, scorer, "method=chain")).hasMessageContaining("all labels together");
            assertThatThrownBy(() -> select(FLAT, scorer, "scope=local")).hasMessageContaining("--scope global");
            return;
        }
        List<Ranking> links = select(FLAT, scorer, "method=chain", "k=all").byLabel();
        assertThat(links.get(1).columns())
                .isEqualTo(IntStream.rangeClosed(0, FLAT.featureCount()).toArray());
    }

    @ParameterizedTest
    @ValueSource(strings = {"mrmr", "jmi", "cmim", "pmu", "d2f", "scls", "lp-chi2"})
    void aRowOfWeightTwoCountsAsTwoRows(String name) {
        Dataset data = dataset(RandomInstances.of(Kind.MISSING, 90, 4));
        int[] copied = IntStream.range(0, 120).map(row -> row % 90).toArray();
        Dataset repeated = new Dataset(
                "d", data.schema(), 120, repeated(data.features(), copied), repeated(data.labels(), copied));
        Dataset weighted = data.withWeights(
                IntStream.range(0, 90).mapToDouble(row -> row < 30 ? 2 : 1).toArray());
        Ranking expected = select(repeated, Scorer.parse(name), "k=5").byLabel().get(0);
        Ranking found = select(weighted, Scorer.parse(name), "k=5").byLabel().get(0);
        assertThat(found.features()).isEqualTo(expected.features());
        assertThat(found.scores()).containsExactly(expected.scores(), within(1e-9));
    }

    private static List<Column> repeated(List<Column> columns, int[] rows) {
        return columns.stream()
                .map(column ->
                        Column.of(IntStream.of(rows).mapToDouble(column::at).toArray()))
                .toList();
    }

    @Test
    void mlReliefFOnOneLabelIsWekasReliefFForANumericClass() throws Exception {
        Random random = new Random(1);
        List<Feature> features = List.of(Feature.numeric("a"), Feature.numeric("b"), Feature.zeroOne("c"));
        List<Column> columns = List.of(
                Column.of(random.doubles(60, -1, 2).toArray()),
                Column.of(random.doubles(60).map(x -> x < 0.1 ? Double.NaN : x).toArray()),
                Column.of(random.doubles(60)
                        .map(x -> x < 0.1 ? Double.NaN : Math.rint(x))
                        .toArray()));
        Column label = Column.ones(IntStream.range(0, 60)
                .filter(row -> columns.get(0).at(row) > random.nextDouble())
                .toArray());
        Dataset data =
                new Dataset("d", new Schema(features, Hierarchy.flat(List.of("y"))), 60, columns, List.of(label));
        Instances instances = BinaryInstances.of(data, true);
        instances.insertAttributeAt(new Attribute("number"), 4);
        instances.forEach(row -> row.setValue(4, row.value(3)));
        instances.setClassIndex(4);
        instances.deleteAttributeAt(3);
        ReliefFAttributeEval weka = new ReliefFAttributeEval();
        weka.buildEvaluator(instances);

        double[] ours = SelectOptions.scoreAll(data, options("scorer=ml-relieff"), Job.silent())[0];
        for (int feature = 0; feature < 3; feature++) {
            assertThat(ours[feature]).isCloseTo(weka.evaluateAttribute(feature), within(1e-10));
        }
    }

    @Test
    void ordersAreAggregatedByPlaceAndShortOnesFilledUp() {
        LocalRanker own = (task, problem) ->
                new Ranking(problem.label() == 0 ? new int[] {5, 3} : new int[] {3, 4}, new double[] {-9, 100});
        Scorer scorer = Scorer.named("own", own);
        assertThat(select(FLAT, scorer, "k=3").byLabel().get(0).features()).containsExactly(5, 3, 0);
        assertThat(select(FLAT, scorer, "k=2", "scope=global").global().features())
                .containsExactly(3, 4);
        assertThat(select(FLAT, scorer, "k=2", "scope=global", "aggregation=max")
                        .global()
                        .features())
                .containsExactly(3, 5);
    }

    @Test
    void aBadAnswerNamesTheRankerAndTheLabel() {
        Map<String, LocalRanker> faults = Map.of(
                "1 scores", (task, problem) -> Scores.of(1),
                "NaN", (task, problem) -> new Ranking(new int[] {0}, new double[] {Double.NaN}),
                "twice", (task, problem) -> new Ranking(new int[2], new double[2]),
                "nothing", (task, problem) -> null,
                "ArithmeticException", (task, problem) -> Scores.of(1 / (task.seed() - 1)));
        faults.forEach((fault, ranker) -> assertThatThrownBy(() -> select(FLAT, Scorer.named("mine", ranker)))
                .isInstanceOf(InputException.class)
                .hasMessageContainingAll("mine", "the label '", fault));
    }

    @Test
    void idleNegativesAndManyConstantLabelsGetAShortNotice() {
        List<String> notices = new ArrayList<>();
        Job job = new Job(Options.DEFAULTS, new Job.Listener() {
            @Override
            public void notice(String message) {
                notices.add(message);
            }
        });
        SelectOptions.select(new Selector(FLAT), options("negatives=all"), job);
        Selection.noticeConstant(
                IntStream.range(0, 10_000).mapToObj(i -> "y" + i).toList(), "here", job);
        assertThat(notices).hasSize(2);
        assertThat(notices.get(0)).contains("--negatives has no effect");
        assertThat(notices.get(1)).endsWith("y9 and 9,990 more.").hasSizeLessThan(200);
    }
}
