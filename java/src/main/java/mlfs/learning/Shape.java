package mlfs.learning;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import mlfs.common.Order;

/**
 * What a feature adds to a margin where no single weight tells it.
 *
 * @param knots a spline's knots, between which it is straight and beyond which it is level; null for a category
 * @param values a category's values; null for a spline
 * @param adds one for each knot or value
 */
public record Shape(double[] knots, List<String> values, double[] adds) {
    private static final int MOST_POINTS = 7;

    /** A knot as people read it. */
    public static String rounded(double cell) {
        return new BigDecimal(cell)
                .round(new MathContext(4))
                .stripTrailingZeros()
                .toPlainString();
    }

    /** All points if they are few, and else the two ends, the middle, the lowest and the highest. */
    @Override
    public String toString() {
        int[] order = Order.highest(adds, adds.length);
        int last = adds.length - 1;
        IntStream shown = adds.length <= MOST_POINTS
                ? IntStream.rangeClosed(0, last)
                : IntStream.of(0, last / 2, last, order[0], order[last])
                        .distinct()
                        .sorted();
        return shown.mapToObj(at -> String.format(
                        Locale.ROOT,
                        "%+.2f %s",
                        adds[at],
                        knots == null ? "for " + values.get(at) : "at " + rounded(knots[at])))
                .collect(Collectors.joining("; "));
    }
}
