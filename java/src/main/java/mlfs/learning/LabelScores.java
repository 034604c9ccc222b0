package mlfs.learning;

import java.util.BitSet;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import mlfs.common.Job;
import mlfs.data.Column;
import mlfs.data.Dataset;
import mlfs.learning.decision.HierarchyPaths;
import mlfs.selection.Ranking;

/** The part of a model that scores each label of a row, from 0 to 1. It decides nothing. */
public interface LabelScores {
    /** Scores runs of some rows, which must be asked for in order. */
    interface Reader {
        /**
         * For each row from {@code from} up to {@code to}, counted from 0, its uncalibrated scores. Threads may share
         * it.
         */
        IntFunction<double[]> between(int from, int to);

        /** Takes back a row that nobody holds any more, so that later ones can use its memory. */
        default void recycle(double[] spent) {}
    }

    /** Makes ready to score rows that have the model's features. */
    Reader read(Dataset rows, Job job);

    /** Turns a row from a {@link Reader}, in place, into each label's probability given its parents. */
    default void calibrate(double[] row) {}

    /** The hierarchy that answers must respect, or null if they take the labels as flat. */
    default HierarchyPaths paths() {
        return null;
    }

    /** Whether the scores are meant as probabilities, and not only to rank and to decide by. */
    default boolean areProbabilities() {
        return true;
    }

    /** The features that a label's score rests on, best first. */
    Ranking features(int label);

    /** The one set of features for all labels, or null in local scope. */
    Ranking global();

    /** Every feature whose cells it reads. */
    BitSet usedFeatures();

    /** The same scores on {@code featureCount} features, where {@code moved} gives each old index its new one. */
    LabelScores renumbered(int featureCount, IntUnaryOperator moved);

    /** These scores, or a copy if predicting would change them. */
    default LabelScores forPredicting(Job job) {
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

    /** Scores by label and row, as a {@link Reader} gives them. */
    static IntFunction<double[]> byRow(double[][] byLabel, int rowCount) {
        double[][] byRow = Predictions.transposed(byLabel, rowCount);
        return row -> byRow[row];
    }
}
