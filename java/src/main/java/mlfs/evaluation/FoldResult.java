package mlfs.evaluation;

import com.fasterxml.jackson.annotation.JsonIgnore;
import java.util.List;
import java.util.Map;
import mlfs.evaluation.measure.LabelCounts;

/**
 * What one model scored on one fold.
 *
 * @param features how many there were to choose from
 * @param validation the measures on the rows of {@code --validation}; empty without it
 * @param unknownTags how many test rows have each tag that is no label of the model
 * @param distinctFeatures how many features the model reads
 * @param cost the price of the columns that it reads, as far as they have one; NaN without prices
 * @param meanFeatures how many a label with something to learn keeps, on average
 * @param totalFeatures the model's size: the sum over labels of the features kept
 * @param selected each label's features, as numbers that mean the same in every fold of the experiment
 */
public record FoldResult(
        int k,
        int features,
        int trainRows,
        int testRows,
        Map<String, Double> measures,
        Map<String, Double> validation,
        LabelCounts counts,
        @JsonIgnore double[] aucByLabel,
        Map<String, Long> unknownTags,
        Seconds seconds,
        int distinctFeatures,
        double cost,
        double meanFeatures,
        long totalFeatures,
        @JsonIgnore int[][] selected,
        List<String> constantLabels) {

    /** Wall-clock time. Selection counts in full for every model that shares one ranking. */
    public record Seconds(double selection, double training, double prediction) {}
}
