package mlfs.explorer.view;

import java.math.BigDecimal;
import java.util.List;
import java.util.stream.LongStream;

/** A plot's axis, which runs between round numbers. */
record PlotAxis(List<BigDecimal> ticks) {
    private static final int MOST_STEPS = 8;
    private static final double NARROWEST = 0.002;

    static PlotAxis covering(double low, double high) {
        double span = Math.max(high - low, NARROWEST);
        int exponent = (int) Math.floor(Math.log10(span / MOST_STEPS));
        BigDecimal step = LongStream.of(1, 2, 5, 10, 20)
                .mapToObj(digit -> BigDecimal.valueOf(digit, -exponent).stripTrailingZeros())
                .filter(size -> span / size.doubleValue() <= MOST_STEPS)
                .findFirst()
                .orElseThrow();
        // A share of 4.995% need not widen the axis by a whole step.
        double slack = 0.05;
        long first = (long) Math.floor(low / step.doubleValue() + slack);
        long last = Math.max(first + 1, (long) Math.ceil(high / step.doubleValue() - slack));
        return new PlotAxis(LongStream.rangeClosed(first, last)
                .mapToObj(index -> step.multiply(BigDecimal.valueOf(index)))
                .toList());
    }

    /** 0 at the first tick and 1 at the last. */
    double place(double value) {
        double first = ticks.get(0).doubleValue();
        return (value - first) / (ticks.get(ticks.size() - 1).doubleValue() - first);
    }
}
