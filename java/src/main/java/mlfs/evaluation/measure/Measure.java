package mlfs.evaluation.measure;

import java.util.function.Function;
import java.util.function.ToDoubleBiFunction;
import java.util.function.ToDoubleFunction;
import mlfs.data.Hierarchy;

/** One figure that says how good predictions are. It accumulates row by row, and is NaN if no row defines it. */
public final class Measure {
    /** Which values are better. */
    public enum Direction {
        HIGHER,
        LOWER
    }

    private final String name;
    private final String title;
    private final Direction direction;
    private final boolean needsHierarchy;
    private final Function<Hierarchy, ? extends Accumulator> accumulator;
    private final ToDoubleBiFunction<Accumulator, EmptyLabels> value;

    private Measure(
            String name,
            String title,
            Direction direction,
            boolean needsHierarchy,
            Function<Hierarchy, ? extends Accumulator> accumulator,
            ToDoubleBiFunction<Accumulator, EmptyLabels> value) {
        this.name = name;
        this.title = title;
        this.direction = direction;
        this.needsHierarchy = needsHierarchy;
        this.accumulator = accumulator;
        this.value = value;
    }

    /** The mean of a value of each row. A row whose value is NaN is left out. */
    public static Measure meanOverRows(
            String name, String title, Direction direction, ToDoubleFunction<TestRow> value) {
        return of(name, title, direction, labels -> new RowMean(value), (mean, rule) -> mean.sum / mean.rows);
    }

    /** A measure that is read from an accumulator. Measures that are given the same function share one. */
    @SuppressWarnings("unchecked")
    public static <T extends Accumulator> Measure of(
            String name,
            String title,
            Direction direction,
            Function<Hierarchy, T> accumulator,
            ToDoubleBiFunction<T, EmptyLabels> value) {
        return new Measure(
                name, title, direction, false, accumulator, (own, rule) -> value.applyAsDouble((T) own, rule));
    }

    /** This measure, left out where the labels are flat. */
    public Measure onlyForHierarchies() {
        return new Measure(name, title, direction, true, accumulator, value);
    }

    /** What options, JSON and CSV call it, such as {@code micro_f1}. */
    public String name() {
        return name;
    }

    /** What tables and figures for people call it, such as "Micro F1". */
    public String title() {
        return title;
    }

    public boolean higherIsBetter() {
        return direction == Direction.HIGHER;
    }

    public boolean needsHierarchy() {
        return needsHierarchy;
    }

    Function<Hierarchy, ? extends Accumulator> accumulator() {
        return accumulator;
    }

    double value(Accumulator own, EmptyLabels rule) {
        return value.applyAsDouble(own, rule);
    }

    @Override
    public String toString() {
        return name;
    }

    private static final class RowMean implements Accumulator {
        private final ToDoubleFunction<TestRow> value;
        private double sum;
        private long rows;

        RowMean(ToDoubleFunction<TestRow> value) {
            this.value = value;
        }

        @Override
        public void add(TestRow row) {
            double own = value.applyAsDouble(row);
            if (!Double.isNaN(own)) {
                sum += own;
                rows++;
            }
        }
    }
}
