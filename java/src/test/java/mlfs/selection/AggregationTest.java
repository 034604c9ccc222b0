package mlfs.selection;

import static mlfs.RandomInstances.options;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import mlfs.common.InputException;
import mlfs.common.Job;
import mlfs.common.Options;
import mlfs.data.Column;
import mlfs.data.Dataset;
import mlfs.data.Feature;
import mlfs.data.Hierarchy;
import mlfs.data.Schema;
import mlfs.options.SelectOptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class AggregationTest {
    /** Spolaôr and Tsoumakas's worked example, by label. */
    private static final double[][] EXAMPLE = {{.1, .6, .5, .3, .7}, {.9, 0, .7, .5, .6}, {.5, .3, .6, .4, .8}};

    /** Selects globally from fixed scores. Label {@code i} is positive in {@code positives[i]} of 100 rows. */
    private static Selector selector(double[][] scores, int... positives) {
        List<Feature> features = IntStream.rangeClosed(1, scores[0].length)
                .mapToObj(i -> Feature.numeric("X" + i))
                .toList();
        Hierarchy labels = Hierarchy.flat(
                IntStream.range(0, scores.length).mapToObj(i -> "y" + i).toList());
        return new Selector(new Dataset(
                "d",
                new Schema(features, labels),
                100,
                Collections.nCopies(features.size(), Column.EMPTY),
                IntStream.of(positives)
                        .mapToObj(count -> Column.ones(IntStream.range(0, count).toArray()))
                        .toList()));
    }

    private static Options fixed(double[][] scores, String... settings) {
        return options(settings)
                .with(SelectOptions.SCOPE, Scope.GLOBAL)
                .with(SelectOptions.SCORER, Scorer.named("fixed", (LocalRanker)
                        (task, problem) -> Scores.of(scores[problem.label()])));
    }

    private static String order(Ranking ranking) {
        return IntStream.of(ranking.features())
                .mapToObj(feature -> "X" + (feature + 1))
                .collect(Collectors.joining(" "));
    }

    @ParameterizedTest
    @CsvSource({
        "mean,X5 X3 X1 X4 X2",
        "max,X1 X5 X3 X2 X4",
        "min,X5 X3 X4 X1 X2",
        "round-robin,X5 X1 X2 X3 X4",
        "round-robin-next,X5 X1 X3 X2 X4"
    })
    void theWorkedExampleAndEveryPrefixOfIt(String aggregation, String expected) {
        for (int k = 1; k <= 5; k++) {
            Selection selection = SelectOptions.select(
                    selector(EXAMPLE, 9, 9, 9), fixed(EXAMPLE, "k=" + k, "aggregation=" + aggregation), Job.silent());
            assertThat(order(selection.global())).isEqualTo(expected.substring(0, 3 * k - 1));
        }
    }

    @Test
    void coverageOnACaseWorkedByHand() {
        // The top twos hold the shares X1 .64, X2 .36; X1 .64, X2 .36; and X3 .91, X4 .09. X1 gains .8 + .8. Then X2
        // would gain .2 + .2 and X3 the root of .91, so X3 is next, where the mean takes X2.
        double[][] scores = {{6.4, 3.6, 0, 0}, {3.2, 1.8, 0, 0}, {0, 0, .91, .09}};
        Ranking covering = SelectOptions.select(
                        selector(scores, 9, 9, 9), fixed(scores, "k=2", "aggregation=coverage"), Job.silent())
                .global();
        assertThat(order(covering)).isEqualTo("X1 X3");
        assertThat(covering.scores()).containsExactly(new double[] {1.6, Math.sqrt(.91)}, within(1e-12));
        assertThat(order(SelectOptions.select(selector(scores, 9, 9, 9), fixed(scores, "k=2"), Job.silent())
                        .global()))
                .isEqualTo("X1 X2");
    }

    @Test
    void randRobinDrawsALabelInInverseProportionToItsFrequency() {
        double[][] scores = {{1, 0}, {0, 1}};
        long rareFirst = IntStream.range(0, 400)
                .filter(seed -> SelectOptions.select(
                                        selector(scores, 10, 40),
                                        fixed(scores, "k=1", "aggregation=rand-robin", "seed=" + seed),
                                        Job.silent())
                                .global()
                                .features()[0]
                        == 0)
                .count();
        assertThat(rareFirst / 400.0).isCloseTo(0.8, within(0.06));
    }

    @Test
    void aConstantLabelTakesNoPartAndKeepsNoFeatures() {
        Selector selector = selector(EXAMPLE, 9, 0, 100);
        Selection selection = SelectOptions.select(selector, fixed(EXAMPLE, "k=2", "aggregation=min"), Job.silent());
        assertThat(order(selection.global())).isEqualTo("X5 X2");
        assertThat(selection.byLabel()).map(Ranking::size).containsExactly(2, 0, 0);
        assertThat(selector.overlap(SelectOptions.plan(fixed(EXAMPLE)), Count.exactly(2), Job.silent()))
                .isEqualTo(new Overlap(1, 1));
    }

    @Test
    void overlapOfTheWorkedExample() {
        // The local sets are {5, 2}, {1, 3} and {5, 3}, and the global set is {5, 3}.
        Overlap overlap =
                selector(EXAMPLE, 9, 9, 9).overlap(SelectOptions.plan(fixed(EXAMPLE)), Count.exactly(2), Job.silent());
        assertThat(overlap.d1()).isCloseTo((1 / 3.0 + 1 / 3.0 + 1) / 3, within(1e-12));
        assertThat(overlap.d2()).isEqualTo(0.5);
    }

    @Test
    void scoresThatAgreeToTwelveDecimalsTieAndTheEarlierColumnWins() {
        assertThat(Ranking.of(new double[] {0, 0.3, 0.3 + 1e-14, 0.3 + 1e-11, -0.0}, 5)
                        .features())
                .containsExactly(3, 1, 2, 0, 4);
    }

    @ParameterizedTest
    @CsvSource({"10%,1001,100", "5%,3,1", "50%,5,3", "35%,10,4", "14.5%,100,15", "7,3,7", "100%,9,9"})
    void aShareIsRoundedHalfUpAndIsAtLeastOne(String k, int features, int expected) {
        assertThat(Count.parse(k).of(features)).isEqualTo(expected);
    }

    @ParameterizedTest
    @ValueSource(strings = {"0", "-3", "0%", "101%", "0.1", "ten", ""})
    void aBadCountIsRefused(String k) {
        assertThatThrownBy(() -> Count.parse(k))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("10%");
    }
}
