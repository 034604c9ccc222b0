package mlfs.learning.tuning.elastic;

import java.util.Arrays;
import java.util.BitSet;
import java.util.stream.IntStream;
import mlfs.data.Column;
import mlfs.data.SparseRows;
import mlfs.learning.tuning.names.Intercept;
import mlfs.learning.tuning.names.NamePrior;

/**
 * One label's rows and candidates, with each cell times its column's scale. The sparse cells are copied, so that they
 * and their weights lie close together. The dense ones are the design's own, and are scaled as they are read.
 *
 * @param signedWeights by row, its weight with its class as the sign
 * @param starts row {@code r} has the sparse entries from {@code starts[r]} up to {@code starts[r + 1]}
 * @param places by entry, its column's place among the candidates
 * @param denseScales by dense column; 0 for one that is no candidate
 * @param keptWidth see {@link Design#keptWidth}
 * @param whole see {@link Design#whole}
 * @param nameMargins by row, what the label's name adds to its margin before any fitting
 */
record LabelMatrix(
        Candidates candidates,
        double[] signedWeights,
        int[] starts,
        int[] places,
        float[] values,
        float[][] dense,
        float[] denseScales,
        int keptWidth,
        BitSet whole,
        NamePrior named,
        double[] nameMargins) {

    /** The bias with which the name's margins alone give about the label's rate. */
    double biasBesideName() {
        double all = Arrays.stream(signedWeights).map(Math::abs).sum();
        double positive =
                Arrays.stream(signedWeights).filter(weight -> weight > 0).sum();
        return Intercept.of(nameMargins, signedWeights, all * (positive + 1) / (all + 2));
    }

    long cells() {
        long denseColumns = IntStream.of(candidates.columns())
                .filter(column -> column < denseScales.length)
                .count();
        return starts[signedWeights.length] + denseColumns * signedWeights.length;
    }

    /** A copy of the scaled cells, by candidate. */
    Column[] columns() {
        int rowCount = signedWeights.length;
        int[] sizes = new int[candidates.size()];
        for (int entry = 0; entry < starts[rowCount]; entry++) {
            sizes[places[entry]]++;
        }
        int[] all = IntStream.range(0, rowCount).toArray();
        int[][] rows = new int[sizes.length][];
        double[][] cells = new double[sizes.length][];
        for (int place = 0; place < sizes.length; place++) {
            int column = candidates.columns()[place];
            rows[place] = column < denseScales.length ? all : new int[sizes[place]];
            cells[place] = new double[rows[place].length];
            for (int row = 0; column < denseScales.length && row < rowCount; row++) {
                cells[place][row] = dense[row][column] * denseScales[column];
            }
        }
        for (int row = rowCount - 1; row >= 0; row--) {
            for (int entry = starts[row]; entry < starts[row + 1]; entry++) {
                int at = --sizes[places[entry]];
                rows[places[entry]][at] = row;
                cells[places[entry]][at] = values[entry];
            }
        }
        Column[] columns = new Column[sizes.length];
        Arrays.setAll(columns, place -> new Column(rows[place], cells[place]));
        return columns;
    }

    /** Gathers such matrices, for one thread. Each overwrites the one before, which spares the collector. */
    static final class Gatherer {
        private final Design design;

        /** The wanted columns. Every cell is tested against these bits, which unlike the places fit in a cache. */
        private final long[] wanted;

        private final int[] placeOf;
        private int[] places = new int[0];
        private float[] values = new float[0];
        private final int[] entries;

        Gatherer(Design design) {
            this.design = design;
            placeOf = new int[design.width()];
            wanted = new long[placeOf.length / Long.SIZE + 1];
            entries = new int[placeOf.length + 1];
        }

        /** There is one weight more than rows, for the negative rows without any candidate. */
        LabelMatrix gather(Candidates candidates, NamePrior named, int[] rows, double[] signedWeights) {
            float[] denseScales = new float[design.denseWidth];
            for (int place = 0; place < candidates.size(); place++) {
                int column = candidates.columns()[place];
                placeOf[column] = place;
                wanted[column / Long.SIZE] |= 1L << column;
                if (column < denseScales.length) {
                    denseScales[column] = (float) candidates.scales()[place];
                }
            }
            int[] starts = new int[rows.length + 2];
            float[][] dense = new float[rows.length + 1][];
            for (int i = 0; i < rows.length; i++) {
                starts[i + 1] = add(rows[i], starts[i], candidates.scales());
                dense[i] = design.dense[rows[i]];
            }
            starts[rows.length + 1] = starts[rows.length];
            dense[rows.length] = new float[denseScales.length];
            for (int column : candidates.columns()) {
                wanted[column / Long.SIZE] = 0;
            }
            return new LabelMatrix(
                    candidates,
                    signedWeights,
                    starts,
                    places,
                    values,
                    dense,
                    denseScales,
                    design.keptWidth,
                    design.whole,
                    named,
                    Arrays.copyOf(named.at(rows), rows.length + 1));
        }

        /** Adds a row's wanted cells from {@code start} on, and returns where they end. */
        private int add(int row, int start, double[] scales) {
            SparseRows cells = design.byRow;
            int[] columns = cells.columns();
            int found = 0;
            for (int entry = cells.starts()[row], end = cells.starts()[row + 1]; entry < end; entry++) {
                // Written whether wanted or not, since a branch here could not be predicted.
                entries[found] = entry;
                found += (int) (wanted[columns[entry] >>> 6] >>> columns[entry]) & 1;
            }
            if (places.length < start + found) {
                places = Arrays.copyOf(places, start + start / 2 + found);
                values = Arrays.copyOf(values, places.length);
            }
            for (int i = 0; i < found; i++) {
                int place = placeOf[columns[entries[i]]];
                places[start + i] = place;
                values[start + i] = (float) (scales[place] * cells.value(entries[i]));
            }
            return start + found;
        }
    }
}
