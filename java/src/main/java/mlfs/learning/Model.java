package mlfs.learning;

import java.util.BitSet;
import java.util.function.Function;
import mlfs.common.Job;
import mlfs.common.Options;
import mlfs.data.Dataset;
import mlfs.data.Schema;
import mlfs.learning.decision.Decision;
import mlfs.learning.decision.MetaLabeler;
import mlfs.selection.Ranking;

/**
 * An immutable trained model.
 *
 * @param schema the columns that it was trained on
 * @param options those that were given to read the data and to train
 * @param global the one set of features for all labels, or null in local scope
 * @param counter with {@code --decide metalabeler}, the model of "at least n labels" for each n; otherwise null
 */
public record Model(
        Schema schema, Options options, Ranking global, Predictor predictor, Predictor counter, Provenance provenance) {

    /** Predicts rows that have this model's schema. */
    public Predictions predict(Dataset rows, Job job) {
        return stream(job).apply(rows);
    }

    /**
     * Predicts one batch of rows after another, with the result of predicting them all at once. Some Weka classifiers
     * learn from the rows that they predict, so it works on copies of those.
     */
    public Function<Dataset, Predictions> stream(Job job) {
        Predictor labels = predictor.forPredicting(job);
        Predictor counts = counter == null ? null : counter.forPredicting(job);
        int top = options.get(LearnOptions.DECIDE).top();
        return rows -> {
            double[][] confidences = labels.confidences(rows, job);
            if (counts != null) {
                double[][] atLeast = counts.confidences(rows, job);
                Decision.takeTop(
                        confidences,
                        row -> MetaLabeler.count(atLeast, row),
                        schema.labels().topDown());
            } else if (top > 0) {
                Decision.takeTop(confidences, row -> top, schema.labels().topDown());
            }
            return new Predictions(confidences, rows.rowCount());
        };
    }

    /** A label's features, best first. {@link #featureName} names them. */
    public Ranking features(int label) {
        return predictor.features(label);
    }

    /** The name of a feature, or of the earlier label that a chain's link uses as one. */
    public String featureName(int index) {
        int features = schema.features().size();
        return index < features
                ? schema.features().get(index).name()
                : schema.labels().name(index - features);
    }

    /** The features that rows to predict on must have. */
    public BitSet usedFeatures() {
        BitSet used = predictor.usedFeatures();
        if (counter != null) {
            used.or(counter.usedFeatures());
        }
        return used;
    }
}
