package mlfs.learning;

import java.util.List;
import mlfs.data.Column;

/** A fitted binary problem. */
public interface BinaryModel {
    /** Each row's probability of being positive, given the model's features in the order it was trained on. */
    double[] probabilities(List<Column> features, int rowCount);

    /** This model, or a copy of it if predicting would change it. */
    default BinaryModel forPredicting() {
        return this;
    }
}
