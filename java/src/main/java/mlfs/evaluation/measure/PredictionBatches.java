package mlfs.evaluation.measure;

import java.util.function.ObjIntConsumer;
import mlfs.learning.Predictions;

/** The predictions for some rows, a bounded batch at a time. Going through them again gives the same values. */
public interface PredictionBatches {
    /** Gives each batch in order, with the number of its first row. */
    void forEach(ObjIntConsumer<Predictions> batchAndFirstRow);
}
