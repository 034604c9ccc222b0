package mlfs.explorer.view;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.util.Random;
import org.junit.jupiter.api.Test;

class PlotAxisTest {
    @Test
    void ticksAreRound() {
        assertThat(PlotAxis.covering(0.371, 0.568).ticks().stream().map(BigDecimal::toPlainString))
                .containsExactly("0.35", "0.40", "0.45", "0.50", "0.55", "0.60");
    }

    @Test
    void coversAnyRangeWithFewTicks() {
        Random random = new Random(1);
        for (int trial = 0; trial < 1000; trial++) {
            double low = 100 * Math.pow(random.nextDouble(), 6);
            double high = trial % 10 == 0 ? low : low + 100 * Math.pow(random.nextDouble(), 6);
            PlotAxis axis = PlotAxis.covering(low, high);
            assertThat(axis.ticks()).hasSizeBetween(2, 11);
            assertThat(axis.place(low)).isBetween(-0.06, 1.06);
            assertThat(axis.place(high)).isBetween(-0.06, 1.06);
        }
    }
}
