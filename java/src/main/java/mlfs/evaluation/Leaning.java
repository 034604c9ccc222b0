package mlfs.evaluation;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.stream.DoubleStream;
import mlfs.common.Option;
import mlfs.data.Column;
import mlfs.data.Dataset;

/** Whether a feature speaks for a label or against it. Scores do not tell, since they measure only how loudly. */
public enum Leaning {
    FOR,
    AGAINST;

    /** Null for 0 and NaN. */
    static Leaning ofSign(double number) {
        if (number > 0) {
            return FOR;
        }
        return number < 0 ? AGAINST : null;
    }

    /** By whether the feature's mean is higher in the label's rows. Null for a category of three values or more. */
    static Leaning inData(Dataset problem, int feature) {
        if (problem.feature(feature).values().size() > 2) {
            return null;
        }
        Column cells = problem.features().get(feature);
        int[] positives = problem.labels().get(0).rows();
        return ofSign(mean(cells.within(positives), positives.length) - mean(cells, problem.rowCount()));
    }

    private static double mean(Column cells, int rows) {
        double sum = cells.isBinary()
                ? cells.size()
                : DoubleStream.of(cells.values())
                        .filter(cell -> !Double.isNaN(cell))
                        .sum();
        return sum / (rows - cells.missingRows().length);
    }

    @JsonValue
    @Override
    public String toString() {
        return Option.spelling(this);
    }
}
