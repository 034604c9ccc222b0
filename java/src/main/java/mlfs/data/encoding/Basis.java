package mlfs.data.encoding;

import java.util.Arrays;

/** A basis function: how one column of a linear problem comes from the cells of a feature. */
public sealed interface Basis {
    int feature();

    /** The column's value for a known cell. */
    double at(double cell);

    /** The column's value for a missing cell. */
    double fill();

    /** Whether zero cells stay zero, so that the column is as sparse as its feature. */
    default boolean keepsZeros() {
        return at(0) == 0;
    }

    /** A number, or a nominal feature of two values. */
    record Line(int feature, double centre, double unit, double fill) implements Basis {
        @Override
        public double at(double cell) {
            return cell / unit - centre / unit;
        }
    }

    /** Whether a nominal feature has one of its {@code values}. */
    record Value(int feature, int value, int values, double fill) implements Basis {
        @Override
        public double at(double cell) {
            return cell == value ? 1 : 0;
        }
    }

    /** Whether the cell is missing, which often tells something: a test is ordered for a reason. */
    record Missing(int feature) implements Basis {
        @Override
        public double at(double cell) {
            return 0;
        }

        @Override
        public double fill() {
            return 1;
        }
    }

    /**
     * A linear spline, which is level beyond its outer knots.
     *
     * @param turns how often it changes direction
     */
    record Spline(int feature, double[] knots, double[] values, int turns) implements Basis {
        @Override
        public double at(double cell) {
            return interpolate(knots, values, cell);
        }

        @Override
        public double fill() {
            return 0;
        }

        @Override
        public boolean keepsZeros() {
            return false;
        }

        public static double interpolate(double[] knots, double[] values, double cell) {
            int found = Arrays.binarySearch(knots, cell);
            int above = found >= 0 ? found : -found - 1;
            if (above == 0 || above == knots.length) {
                return values[Math.min(above, knots.length - 1)];
            }
            double share = (cell - knots[above - 1]) / (knots[above] - knots[above - 1]);
            return values[above - 1] + share * (values[above] - values[above - 1]);
        }
    }
}
