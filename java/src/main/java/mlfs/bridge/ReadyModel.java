package mlfs.bridge;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import mlfs.common.InputException;
import mlfs.common.Job;
import mlfs.data.Alignment;
import mlfs.data.Cells;
import mlfs.data.Column;
import mlfs.data.Dataset;
import mlfs.data.Feature;
import mlfs.data.Schema;
import mlfs.learning.Model;

/** A model with its columns indexed once, so that a call for one row costs no more with a large vocabulary. */
public final class ReadyModel {
    private final Model model;
    private final int[] used;
    private final Alignment alignment;

    public ReadyModel(Model whole) {
        model = whole.cutDown(whole.schema());
        used = model.usedFeatures().stream().toArray();
        alignment = new Alignment(model.schema(), model.usedFeatures());
    }

    Model model() {
        return model;
    }

    Dataset byName(Dataset rows, Job job) {
        return alignment.apply(rows, job);
    }

    /** Rows of an array, cut down to the features that the model uses. A nominal cell is its value's index. */
    Dataset byPosition(Matrix cells, int rowCount) {
        Schema schema = model.schema();
        List<Column> columns =
                new ArrayList<>(Collections.nCopies(schema.features().size(), Column.EMPTY));
        Iterator<Column> given = cells.columns().iterator();
        for (int index : used) {
            columns.set(index, as(schema.features().get(index), given.next()));
        }
        List<Column> unknown = Collections.nCopies(schema.labels().size(), Cells.allMissing(rowCount));
        return new Dataset("X", schema, rowCount, columns, unknown);
    }

    private static Column as(Feature feature, Column cells) {
        if (feature.isZeroOne()) {
            return cells.presence();
        }
        for (int entry = 0; !feature.isNumeric() && entry < cells.size(); entry++) {
            double cell = cells.value(entry);
            if (cell < 0 || cell >= feature.values().size() || cell % 1 > 0) {
                throw new InputException("Column '" + feature.name() + "' is nominal, but X has " + Cells.text(cell)
                        + " there. Give the value's index, from 0 to "
                        + (feature.values().size() - 1) + ", or give a DataFrame with the values themselves.");
            }
        }
        return cells;
    }
}
