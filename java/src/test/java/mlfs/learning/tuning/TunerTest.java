package mlfs.learning.tuning;

import static mlfs.RandomInstances.options;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import mlfs.common.Job;
import mlfs.data.Column;
import mlfs.data.Dataset;
import mlfs.data.Feature;
import mlfs.data.Hierarchy;
import mlfs.data.Schema;
import mlfs.evaluation.Evaluation;
import mlfs.evaluation.Experiment;
import mlfs.evaluation.FoldResult;
import mlfs.evaluation.SelectionReport;
import mlfs.learning.Model;
import mlfs.learning.NodeScores;
import mlfs.learning.decision.Competition;
import mlfs.options.Recipes;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TunerTest {
    private static final int WORDS = 300;
    private static final int LABELS = 8;

    /** Documents in which label {@code i} makes the words {@code 3i} to {@code 3i + 2} likelier, unless shuffled. */
    private static Dataset documents(int rows, long seed, boolean shuffled) {
        return documents(rows, seed, shuffled, false);
    }

    private static Dataset documents(int rows, long seed, boolean shuffled, boolean oneLabelEach) {
        Random random = new Random(seed);
        double[][] labels = new double[LABELS][rows];
        double[][] words = new double[WORDS][rows];
        for (int row = 0; row < rows; row++) {
            for (int label = 0; label < LABELS; label++) {
                boolean has = oneLabelEach ? row % LABELS == label : random.nextDouble() < 0.3 / (1 + label);
                labels[label][row] = has ? 1 : 0;
            }
            for (int word = 0; word < WORDS; word++) {
                boolean telling = !shuffled && word < 3 * LABELS && labels[word / 3][row] == 1;
                words[word][row] = random.nextDouble() < (telling ? 0.3 : 0.04) ? 1 : 0;
            }
        }
        Schema schema = new Schema(
                IntStream.range(0, WORDS)
                        .mapToObj(word -> Feature.word("text", "w" + word))
                        .toList(),
                Hierarchy.flat(IntStream.range(0, LABELS)
                        .mapToObj(label -> "y" + label)
                        .toList()));
        return new Dataset(
                "documents",
                schema,
                rows,
                Stream.of(words).map(Column::of).toList(),
                Stream.of(labels).map(Column::of).toList());
    }

    private static Evaluation evaluate(boolean shuffled, String... settings) {
        return Evaluation.run(
                Experiment.holdOut(documents(900, 1, shuffled), documents(4000, 2, shuffled)),
                options(settings),
                true,
                Job.silent());
    }

    @ParameterizedTest
    @ValueSource(strings = {"micro_f1", "macro_f1"})
    void itBeatsThePlainModelOnItsAimWithFewerFeaturesAtTheSameLimit(String aim) {
        Evaluation auto = evaluate(false, "auto", "k=10%", "optimize=" + aim);
        Evaluation plain = evaluate(false, "learner=logistic");
        assertThat(auto.measures().get(aim).mean())
                .isGreaterThan(plain.measures().get(aim).mean() + 0.05);
        assertThat(auto.mean(FoldResult::meanFeatures)).isLessThan(plain.mean(FoldResult::meanFeatures) * 0.75);
    }

    /** A tuner that selected features before its inner folds would see signal in noise, and claim few rows. */
    @Test
    void onUnrelatedLabelsItClaimsNothingButTheBaseRates() {
        Evaluation noise = evaluate(true, "auto");
        // Chance at its best: every row gets the commonest labels, here the first two.
        double chance = 2
                * (0.3 + 0.15)
                / (2
                        + DoubleStream.iterate(1, i -> i + 1)
                                .limit(LABELS)
                                .map(i -> 0.3 / i)
                                .sum());
        assertThat(noise.measures().get("micro_f1").mean()).isBetween(chance - 0.03, chance + 0.015);
    }

    @Test
    void eachLabelGetsTheLearnerThatSuitsIt() {
        Random random = new Random(1);
        double[] x = random.doubles(400, -1, 1).toArray();
        double[] y = random.doubles(400, -1, 1).toArray();
        Schema schema = new Schema(
                List.of(Feature.numeric("x"), Feature.numeric("y")), Hierarchy.flat(List.of("diagonal", "corners")));
        Dataset data = new Dataset(
                "plane",
                schema,
                400,
                List.of(Column.of(x), Column.of(y)),
                List.of(
                        Column.of(IntStream.range(0, 400)
                                .mapToDouble(row -> x[row] > y[row] ? 1 : 0)
                                .toArray()),
                        Column.of(IntStream.range(0, 400)
                                .mapToDouble(row -> x[row] > 0.4 == y[row] > 0.4 ? 1 : 0)
                                .toArray())));
        Model model = Recipes.trainer(options("auto", "k=all", "learner=logistic", "learner=j48"))
                .train(data, Job.silent());
        assertThat(SelectionReport.labels(model))
                .map(label -> label.choice().learner())
                .containsExactly("logistic", "j48");
    }

    @Test
    void inGlobalScopeAllLabelsKeepTheOneSet() {
        Model model = Recipes.trainer(options("auto", "scope=global")).train(documents(300, 1, false), Job.silent());
        assertThat(IntStream.range(0, LABELS)
                        .mapToObj(label -> model.features(label).features()))
                .allMatch(own -> Arrays.equals(own, model.global().features()));
    }

    private static NodeScores tuned(boolean oneLabelEach) {
        Model model = Recipes.trainer(options("auto")).train(documents(900, 1, false, oneLabelEach), Job.silent());
        return (NodeScores) model.scores();
    }

    @Test
    void independentLabelsDoNotCompete() {
        assertThat(tuned(false).competition()).isNull();
    }

    @Test
    void labelsThatExcludeEachOtherDo() {
        assertThat(tuned(true).competition().strength()).isPositive();
    }

    @Test
    void competitionDividesTheOddsByTheOtherLabelsProbabilities() {
        double[] probabilities = {0.5, 0.249};
        new Competition(1, 0).apply(probabilities, new int[] {0, 1});
        // Odds of 1 over 0.249 + 0.001 are 4.
        assertThat(probabilities[0]).isCloseTo(0.8, within(1e-12));
    }
}
