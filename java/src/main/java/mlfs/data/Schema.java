package mlfs.data;

import java.util.List;
import java.util.stream.IntStream;

/**
 * The columns of a dataset without their cells: what a model remembers of its training data.
 *
 * @param sparse whether the rows were given in a sparse form. Some of Weka's learners seed their random numbers from a
 *     row's text, which differs between the forms.
 */
public record Schema(List<Feature> features, Hierarchy labels, boolean sparse) {
    public Schema {
        features = NumberedFeatures.copyOf(features);
    }

    public Schema(List<Feature> features, Hierarchy labels) {
        this(features, labels, false);
    }

    /** The features by input column. For one feature's column and its kind, ask {@link Feature#input}. */
    public List<Block> blocks() {
        return Block.of(features, IntStream.range(0, features.size()));
    }
}
