package mlfs.learning.tuning.heldout;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import mlfs.data.Column;
import mlfs.data.Dataset;
import mlfs.data.Hierarchy;
import mlfs.data.Schema;
import mlfs.learning.linear.LinearModel;
import mlfs.selection.Problem;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HeldOutTest {
    private static final int ROWS = 60_000;

    /** The same label and margins, in a dataset whose number of labels decides how much room each has. */
    private static HeldOut among(int labels, boolean weighted) {
        Random random = new Random(1);
        int[] all = IntStream.range(0, ROWS).toArray();
        int[] touched = IntStream.of(all).filter(row -> row % 3 == 0).toArray();
        double[] margins = IntStream.of(touched)
                .mapToDouble(row -> 2 * random.nextGaussian() - 8)
                .toArray();
        Column truth = Column.ones(IntStream.of(all)
                .filter(row -> random.nextDouble() < LinearModel.logistic(row % 3 == 0 ? margins[row / 3] : -8))
                .toArray());
        Hierarchy names =
                Hierarchy.flat(IntStream.range(0, labels).mapToObj(i -> "y" + i).toList());
        Dataset data = new Dataset(
                        "rows", new Schema(List.of(), names), ROWS, List.of(), Collections.nCopies(labels, truth))
                .withWeights(weighted ? random.doubles(ROWS, 0.5, 2).toArray() : null);
        Problem problem = new Problem(0, null, truth.rows(), 1, 1);
        return HeldOut.of(data, problem, List.of(new FoldMargins(all, touched, margins, -8)), "logistic");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aThinnedLabelKeepsItsWeightAndLossInAFractionOfTheRoom(boolean weighted) {
        HeldOut whole = among(1, weighted);
        HeldOut thinned = among(30_000, weighted);
        assertThat(whole.groups.stream().mapToInt(group -> group.rows().length).sum())
                .isEqualTo(ROWS);
        assertThat(thinned.groups.stream()
                        .mapToInt(group -> group.rows().length)
                        .sum())
                .isLessThan(ROWS / 50);
        assertThat(Outcomes.from(thinned.outcomes().totals, 0))
                .isCloseTo(Outcomes.from(whole.outcomes().totals, 0), within(0.1));
        assertThat(thinned.outcomes().positives).containsExactly(whole.outcomes().positives);
        assertThat(thinned.loss()).isCloseTo(whole.loss(), withinPercentage(0.1));
    }

    @Test
    void calibrationFindsTheLineThatMadeTheOutcomes() {
        Outcomes outcomes = new Outcomes();
        for (int bin = 100; bin < 300; bin++) {
            outcomes.totals[bin] = 1000;
            outcomes.positives[bin] = 1000 * LinearModel.logistic(0.4 * Outcomes.centre(bin) - 1);
        }
        Calibration line = Calibration.fit(outcomes, Calibration.IDENTITY);
        assertThat(new double[] {line.slope(), line.intercept()}).containsExactly(new double[] {0.4, -1}, within(1e-3));
        assertThat(line.marginAt(0.5)).isCloseTo(2.5, within(0.01));
    }
}
