package mlfs.learning;

import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import mlfs.common.Job;
import mlfs.data.Column;
import mlfs.data.Dataset;
import mlfs.selection.Ranking;

/** What a method has learnt for all labels. */
public interface Predictor {
    /** Answers for runs of some rows, which must be asked for in order. */
    interface Answers {
        /** For the rows from {@code from} up to {@code to}. With {@code calibrated}, true probabilities too. */
        Predictions between(int from, int to, boolean calibrated);

        /** Takes back answers that nobody holds any more, so that later ones can use their memory. */
        default void recycle(Predictions spent) {}
    }

    /** Makes ready to answer for rows that have the model's schema. */
    Answers read(Dataset rows, Job job);

    /** The features that a label's answer rests on, best first. */
    Ranking features(int label);

    /** Every feature whose cells it reads. */
    BitSet usedFeatures();

    /** This predictor, or a copy of it if predicting would change it. */
    default Predictor forPredicting(Job job) {
        return this;
    }

    /** The given features' cells in a run of rows, which then count from 0. */
    static List<Column> slice(Dataset rows, int[] features, int from, int to) {
        int[] run =
                to - from == rows.rowCount() ? null : IntStream.range(from, to).toArray();
        return IntStream.of(features)
                .mapToObj(rows.features()::get)
                .map(column -> run == null ? column : column.within(run))
                .toList();
    }
}
