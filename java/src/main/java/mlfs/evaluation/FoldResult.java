package mlfs.evaluation;

import java.util.List;
import java.util.Map;
import mlfs.evaluation.measure.LabelCounts;

/**
 * What one model scored on one fold.
 *
 * @param features how many there were to choose from
 * @param distinctFeatures how many of them the model reads
 * @param meanFeatures how many a label with something to learn keeps, on average
 */
public record FoldResult(
        int k,
        int features,
        int trainRows,
        int testRows,
        Map<String, Double> measures,
        LabelCounts counts,
        Seconds seconds,
        int distinctFeatures,
        double meanFeatures,
        List<String> constantLabels) {

    /** Wall-clock time. Selection counts in full for every model that shares one ranking. */
    public record Seconds(double selection, double training, double prediction) {}
}
