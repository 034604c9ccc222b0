package mlfs.learning.adaptation;

import java.util.List;
import mlfs.common.Job;
import mlfs.data.Column;

/** One fitted model for all labels. Predicting does not change it. */
public sealed interface JointModel permits MlKnn, MultiLabelTree, BoostedStumps {
    /** Confidences by label and row, given the model's features in the order it was trained on. */
    double[][] confidences(List<Column> features, int rowCount, Job job);
}
