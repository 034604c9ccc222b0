package mlfs.learning.adaptation;

import java.util.DoubleSummaryStatistics;
import mlfs.data.Column;
import mlfs.data.Feature;

/** What one feature adds to the squared distance of two rows, as in Weka's {@code EuclideanDistance}. */
record FeatureDistance(boolean numeric, double least, double width) {
    static FeatureDistance of(Feature feature, Column training, int rowCount) {
        if (!feature.isNumeric()) {
            return new FeatureDistance(false, 0, 1);
        }
        DoubleSummaryStatistics range = training.range(rowCount);
        return new FeatureDistance(true, range.getMin(), range.getMax() - range.getMin());
    }

    /** A missing cell is as far from the other as it could be. */
    double squared(double first, double second) {
        if (!numeric) {
            return first == second ? 0 : 1;
        }
        double difference;
        if (Double.isNaN(first) && Double.isNaN(second)) {
            difference = 1;
        } else if (Double.isNaN(first) || Double.isNaN(second)) {
            double known = scaled(Double.isNaN(first) ? second : first);
            difference = Math.max(known, 1 - known);
        } else {
            difference = scaled(first) - scaled(second);
        }
        return difference * difference;
    }

    /** A known cell's signed distance from zero. */
    double offset(double cell) {
        return scaled(cell) - scaled(0);
    }

    private double scaled(double cell) {
        return width == 0 ? 0 : (cell - least) / width;
    }
}
