package mlfs.learning.tuning.elastic;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import mlfs.MixedData;
import mlfs.MixedData.Kind;
import mlfs.common.InputException;
import mlfs.common.Job;
import mlfs.common.Option;
import mlfs.common.Options;
import mlfs.data.Column;
import mlfs.data.Dataset;
import mlfs.data.Feature;
import mlfs.data.Hierarchy;
import mlfs.data.Schema;
import mlfs.learning.Model;
import mlfs.learning.Predictions;
import mlfs.options.LearnOptions;
import mlfs.options.Recipes;
import mlfs.options.SelectOptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class BudgetTest {
    private static Options options(int budget, String... settings) {
        Options options = Options.DEFAULTS.with(LearnOptions.BUDGET, budget);
        List<Option<?>> known = Stream.concat(SelectOptions.ALL.stream(), LearnOptions.ALL.stream())
                .toList();
        for (String setting : settings) {
            String[] parts = setting.split("=");
            options = options.with(Options.parse(Map.of(parts[0], List.of(parts[1])), known));
        }
        return options;
    }

    private static Model train(Dataset data, Options options) {
        return Recipes.trainer(options).train(data, Job.silent());
    }

    /** Documents with one label each, which hold noise and one of that label's own {@code words}. */
    static Dataset documents(int rows, int labels, IntUnaryOperator words, long seed) {
        Random random = new Random(seed);
        int noise = 40;
        int[] first = new int[labels + 1];
        first[0] = noise;
        IntStream.range(0, labels).forEach(label -> first[label + 1] = first[label] + words.applyAsInt(label));
        List<Column.Builder> cells =
                Stream.generate(Column.Builder::new).limit(first[labels]).toList();
        List<Column.Builder> truth =
                Stream.generate(Column.Builder::new).limit(labels).toList();
        for (int row = 0; row < rows; row++) {
            int label = row % labels;
            truth.get(label).add(row, 1);
            cells.get(first[label] + random.nextInt(words.applyAsInt(label))).add(row, 1);
            for (int word = 0; word < 5; word++) {
                cells.get(random.nextInt(noise)).add(row, 1);
            }
        }
        Schema schema = new Schema(
                IntStream.range(0, cells.size())
                        .mapToObj(word -> Feature.zeroOne("w" + word))
                        .toList(),
                Hierarchy.flat(IntStream.range(0, labels)
                        .mapToObj(label -> "y" + label)
                        .toList()));
        return new Dataset(
                "documents",
                schema,
                rows,
                cells.stream().map(Column.Builder::build).toList(),
                truth.stream().map(Column.Builder::build).toList());
    }

    private static double microF(Model model, Dataset test) {
        Predictions predictions = model.predict(test, Job.silent());
        double hits = 0;
        double total = 0;
        for (int row = 0; row < test.rowCount(); row++) {
            for (int label : predictions.predicted(row)) {
                hits += test.labels().get(label).at(row);
                total++;
            }
        }
        return 2 * hits / (total + test.labels().stream().mapToInt(Column::size).sum());
    }

    private static int[] sizes(Model model) {
        return IntStream.range(0, model.schema().labels().size())
                .map(label -> model.features(label).size())
                .toArray();
    }

    @Test
    void eachFeatureGoesToTheLabelThatNeedsIt() {
        IntUnaryOperator words = label -> label == 0 ? 9 : 1;
        Model model = train(documents(2000, 20, words, 1), options(2));
        assertThat(sizes(model)[0]).isGreaterThanOrEqualTo(9);
        assertThat(IntStream.of(sizes(model)).sum()).isLessThanOrEqualTo(40);
        assertThat(microF(model, documents(400, 20, words, 2))).isEqualTo(1);
    }

    @Test
    void aSampleOfLabelsTunesThemAll() {
        IntUnaryOperator words = label -> 1;
        Model model = train(documents(12_000, 2000, words, 1), options(1));
        assertThat(IntStream.of(sizes(model)).sum()).isLessThanOrEqualTo(2000);
        assertThat(microF(model, documents(2000, 2000, words, 2))).isGreaterThan(0.95);
    }

    @ParameterizedTest
    @EnumSource(Kind.class)
    void itLearnsFromEveryKindOfFeatureAsWellAsAPlainModelOfThemAll(Kind kind) {
        Dataset data = MixedData.asTree(MixedData.withUnknownLabels(MixedData.of(kind, 600, 1), 2));
        Dataset test = MixedData.asTree(MixedData.of(kind, 1000, 3));
        Model model = train(data, options(5));
        Model plain = train(
                data, Options.DEFAULTS.withText(SelectOptions.K, "all").withText(LearnOptions.LEARNER, "logistic"));
        assertThat(IntStream.of(sizes(model)).sum()).isLessThanOrEqualTo(20);
        assertThat(microF(model, test)).isGreaterThan(microF(plain, test) - 0.015);
        Predictions predictions = model.predict(test, Job.silent());
        for (int row = 0; row < test.rowCount(); row++) {
            assertThat(predictions.score(row, 2)).isLessThanOrEqualTo(predictions.score(row, 1));
        }
    }

    @Test
    void theUnitsOfANumberChangeNothing() {
        Dataset data = MixedData.of(Kind.NUMERIC, 300, 1);
        Dataset moved = data.withFeatures(
                data.schema().features(),
                data.features().stream()
                        .map(column -> Column.of(IntStream.range(0, 300)
                                .mapToDouble(row -> 1e9 + 1e3 * column.at(row))
                                .toArray()))
                        .toList());
        Predictions plain = train(data, options(3)).predict(data, Job.silent());
        Predictions other = train(moved, options(3)).predict(moved, Job.silent());
        for (int row = 0; row < 300; row++) {
            assertThat(other.scores(row)).containsExactly(plain.scores(row), within(1e-3));
        }
    }

    @Test
    void rowsWithoutWeightTeachNothing() {
        // In the odd rows the label is the opposite of the feature.
        Schema schema = new Schema(List.of(Feature.zeroOne("x")), Hierarchy.flat(List.of("y")));
        Column x = Column.ones(IntStream.range(0, 100).toArray());
        Column y = Column.ones(IntStream.range(0, 200)
                .filter(row -> row < 100 == (row % 2 == 0))
                .toArray());
        Dataset data = new Dataset("halves", schema, 200, List.of(x), List.of(y));
        for (int weighted = 0; weighted < 2; weighted++) {
            int parity = weighted;
            double[] weights = IntStream.range(0, 200)
                    .mapToDouble(row -> row % 2 == parity ? 1 : 0)
                    .toArray();
            Predictions predictions =
                    train(data.withWeights(weights), options(1)).predict(data, Job.silent());
            assertThat(predictions.isPredicted(0, 0)).isEqualTo(parity == 0);
            assertThat(predictions.isPredicted(199, 0)).isEqualTo(parity == 1);
        }
    }

    @Test
    void threadsChangeNothingAndProgressEndsAtTheLabels() {
        Dataset data = documents(3000, 30, label -> 1 + label % 5, 1);
        List<double[]> answers = new ArrayList<>();
        for (int threads : new int[] {1, 3}) {
            AtomicLong done = new AtomicLong();
            Job job = new Job(Options.DEFAULTS.with(Job.THREADS, threads), new Job.Listener() {
                @Override
                public void progress(String stage, long steps, long total) {
                    done.accumulateAndGet(steps, Math::max);
                }
            });
            Model model = Recipes.trainer(options(4)).train(data, job);
            assertThat(done).hasValue(30);
            Predictions predictions = model.predict(data, Job.silent());
            answers.add(IntStream.range(0, 100)
                    .mapToObj(predictions::scores)
                    .flatMapToDouble(Arrays::stream)
                    .toArray());
        }
        assertThat(answers.get(0)).containsExactly(answers.get(1));
    }

    @ParameterizedTest
    @ValueSource(strings = {"micro_f1", "macro_f1", "micro_auprc"})
    void theFewestRowsStillGiveAModel(String goal) {
        for (int rows = 1; rows < 7; rows++) {
            Dataset data = MixedData.asTree(MixedData.of(Kind.MISSING, rows, rows));
            Model model = train(data, options(Integer.MAX_VALUE, "optimize=" + goal));
            for (double confidence : model.predict(data, Job.silent()).scores(0)) {
                assertThat(confidence).isBetween(0.0, 1.0);
            }
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "k=5",
                "scorer=chi2",
                "scope=global",
                "learner=j48",
                "balanced=true",
                "method=chain",
                "method=mlknn",
                "decide=metalabeler"
            })
    void aClashingOptionIsNamed(String setting) {
        assertThatThrownBy(() -> Recipes.trainer(options(5, setting)))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("--budget")
                .hasMessageContaining("-" + setting.split("=")[0]);
    }
}
