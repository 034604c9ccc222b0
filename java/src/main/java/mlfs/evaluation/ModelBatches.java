package mlfs.evaluation;

import java.util.ArrayList;
import java.util.List;
import java.util.function.ObjIntConsumer;
import mlfs.common.Job;
import mlfs.data.Dataset;
import mlfs.evaluation.measure.PredictionBatches;
import mlfs.learning.Model;
import mlfs.learning.PredictionStream;
import mlfs.learning.Predictions;

/** A model's predictions for some rows. They are kept for a second look if they are few, and else made again. */
final class ModelBatches implements PredictionBatches {
    /** 64 MB of scores. */
    private static final long MOST_CELLS_KEPT = 1 << 23;

    private final Model model;
    private final Dataset rows;
    private final Job job;
    private final ObjIntConsumer<Predictions> firstLook;
    private final List<Predictions> kept = new ArrayList<>();
    private final boolean confidences;
    private boolean predicted;
    private long nanoseconds;

    /** {@code firstLook} sees each batch once, with {@code confidences} if asked. */
    ModelBatches(Model model, Dataset rows, Job job, ObjIntConsumer<Predictions> firstLook, boolean confidences) {
        this.model = model;
        this.confidences = confidences;
        this.rows = rows;
        this.job = job;
        this.firstLook = firstLook;
    }

    @Override
    public void forEach(ObjIntConsumer<Predictions> batchAndFirstRow) {
        if (!predicted) {
            predict(batchAndFirstRow);
        } else if (kept.isEmpty()) {
            model.stream(job).forEachBatch(rows, batchAndFirstRow);
        } else {
            int firstRow = 0;
            for (Predictions batch : kept) {
                batchAndFirstRow.accept(batch, firstRow);
                firstRow += batch.rowCount();
            }
        }
    }

    private void predict(ObjIntConsumer<Predictions> batchAndFirstRow) {
        boolean few = (long) rows.rowCount() * rows.labelCount() <= MOST_CELLS_KEPT;
        nanoseconds = -System.nanoTime();
        PredictionStream stream = confidences ? model.stream(job).withConfidences() : model.stream(job);
        stream.forEachBatch(rows, (batch, firstRow) -> {
            nanoseconds += System.nanoTime();
            if (few) {
                kept.add(batch);
            }
            firstLook.accept(batch, firstRow);
            batchAndFirstRow.accept(batch, firstRow);
            nanoseconds -= System.nanoTime();
        });
        nanoseconds += System.nanoTime();
        predicted = true;
    }

    /** The time to predict all rows once. */
    double seconds() {
        return nanoseconds / 1e9;
    }
}
