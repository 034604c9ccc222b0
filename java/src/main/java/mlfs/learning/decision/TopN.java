package mlfs.learning.decision;

import java.util.Arrays;
import java.util.stream.IntStream;
import mlfs.common.Order;

/** Every row gets its {@code count} labels with the highest scores. */
public record TopN(int count, Thresholds thresholds, boolean ranksByConfidence) implements Rule {
    /**
     * A row's best labels, rising. Of tied labels the earlier in {@code topDown} wins, so a child is never taken
     * without its parents.
     */
    public static int[] labels(double[] scores, int count, int[] topDown) {
        double[] ordered = new double[topDown.length];
        Arrays.setAll(ordered, place -> scores[topDown[place]]);
        return IntStream.of(Order.highest(ordered, count))
                .map(place -> topDown[place])
                .sorted()
                .toArray();
    }

    @Override
    public Decision decision() {
        return new Decision(count, false);
    }
}
