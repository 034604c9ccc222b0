package mlfs.learning;

import java.util.stream.IntStream;
import mlfs.common.Job;
import mlfs.data.Dataset;
import mlfs.data.Schema;
import mlfs.learning.weighting.Weighting;

/**
 * The part of a model that makes features of its input.
 *
 * @param schema its columns and labels
 * @param layout null if its columns are exactly those of the training data
 * @param weighting what is done to the rows before they are scored, or null
 */
public record Featurizer(Schema schema, InputLayout layout, Weighting weighting) {
    /** Rows that have the schema, as the scores read them. */
    public Dataset weighted(Dataset rows, Job job) {
        return weighting == null ? rows : weighting.apply(rows, job);
    }

    /** Only the rising features {@code kept}. {@code input} is the columns of the data as the user gave it. */
    Featurizer keeping(int[] kept, Schema input) {
        Schema own = new Schema(
                IntStream.of(kept).mapToObj(schema.features()::get).toList(), schema.labels(), schema.sparse());
        return new Featurizer(
                own,
                layout == null ? InputLayout.of(own.features(), input.features()) : layout.keeping(kept),
                weighting == null ? null : weighting.keeping(kept));
    }
}
