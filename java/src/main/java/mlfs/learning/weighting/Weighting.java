package mlfs.learning.weighting;

import java.util.BitSet;
import mlfs.common.Job;
import mlfs.data.Dataset;

/** What is done to rows before the labels' linear models see them. */
public sealed interface Weighting permits Counts, TextLength, TfIdf {
    /** The rows with the weighted features as numeric ones. */
    Dataset apply(Dataset rows, Job job);

    /** What a weight of this feature multiplies, such as {@code log(1 + name)}; the name alone if that is its cell. */
    String describe(int feature, String name);

    /** The features that it reads, whether a label has them or not. */
    BitSet usedFeatures();

    /** The same weighting of only the given features, which include all that it reads. */
    Weighting keeping(int[] features);
}
