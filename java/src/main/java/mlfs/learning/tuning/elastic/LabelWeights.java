package mlfs.learning.tuning.elastic;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import mlfs.common.Order;
import mlfs.data.SparseRows;
import mlfs.data.encoding.Basis;
import mlfs.learning.linear.Decoder;
import mlfs.learning.linear.LinearModel;
import mlfs.learning.tuning.InnerFold;
import mlfs.learning.tuning.heldout.FoldMargins;
import mlfs.learning.tuning.names.NamePrior;
import mlfs.learning.tuning.names.NamePriors;
import mlfs.selection.Problem;
import mlfs.selection.Ranking;
import mlfs.selection.embedded.ElasticNet;

/**
 * A label's weights on some of the design's columns.
 *
 * @param gains for each weight, the log-likelihood that is gained by keeping it; null unless they were asked for
 * @param named the further weights that its name brings
 */
record LabelWeights(Candidates used, double[] weights, double[] gains, double bias, NamePrior named) {
    /** The bits of a float that hold three decimal digits. */
    private static final int THREE_DIGITS = 0xFFFFF000;

    LabelWeights shifted(double shift) {
        return new LabelWeights(used, weights, gains, bias + shift, named);
    }

    /** For a label without a positive row in the fold, which has weighed its problem. */
    static LabelWeights ofName(NamePriors names, Problem problem, InnerFold fold) {
        NamePrior named = names.of(problem.label());
        return new LabelWeights(Candidates.NONE, new double[0], new double[0], names.bias(problem, fold, named), named);
    }

    /** The features that have a weight, each with the gain of all its columns. */
    Ranking ranking(Design design) {
        long[] byFeature = new long[weights.length];
        Arrays.setAll(byFeature, place -> (long) design.feature(used.columns()[place]) << Integer.SIZE | place);
        Arrays.sort(byFeature);
        int[] features = new int[weights.length];
        double[] sums = new double[weights.length];
        int count = 0;
        for (long entry : byFeature) {
            int feature = (int) (entry >>> Integer.SIZE);
            if (count == 0 || features[count - 1] != feature) {
                features[count++] = feature;
            }
            sums[count - 1] += gains[(int) entry];
        }
        int[] best = Order.highest(Arrays.copyOf(sums, count), count);
        double[] scores = Candidates.pick(sums, best);
        // A gain is an estimate, and further digits would only fill the model's file.
        Arrays.setAll(scores, rank -> Float.intBitsToFloat(Float.floatToIntBits((float) scores[rank]) & THREE_DIGITS));
        return new Ranking(IntStream.of(best).map(place -> features[place]).toArray(), scores);
    }

    /** The columns of the given features, which are in rising order. */
    Candidates columnsOf(int[] features, Design design) {
        return used.keep(IntStream.range(0, weights.length)
                .filter(place -> Arrays.binarySearch(features, design.feature(used.columns()[place])) >= 0)
                .toArray());
    }

    /** The margins of some rising rows. */
    FoldMargins margins(Design design, int[] rows) {
        double[] sums = new double[design.dense.length];
        float[] dense = new float[design.denseWidth];
        long cells = 0;
        for (int place = 0; place < weights.length; place++) {
            int column = used.columns()[place];
            cells += design.sparse.get(column).size();
            if (column < dense.length) {
                dense[column] = (float) weights[place];
            }
        }
        if (cells < design.cellsPerRow() * rows.length) {
            addByColumn(design, sums);
        } else {
            addByRow(design, rows, sums);
        }
        named.addTo(sums);
        int[] touched = new int[rows.length];
        double[] margins = new double[rows.length];
        int count = 0;
        for (int row : rows) {
            double sum = sums[row] + DualSolver.dot(design.dense[row], dense);
            touched[count] = row;
            margins[count] = bias + sum;
            count += sum == 0 ? 0 : 1;
        }
        return new FoldMargins(rows, Arrays.copyOf(touched, count), Arrays.copyOf(margins, count), bias);
    }

    private void addByColumn(Design design, double[] sums) {
        for (int place = 0; place < weights.length; place++) {
            ElasticNet.addTo(sums, design.sparse.get(used.columns()[place]), weights[place]);
        }
    }

    private void addByRow(Design design, int[] rows, double[] sums) {
        float[] byColumn = new float[design.width()];
        for (int place = 0; place < weights.length; place++) {
            byColumn[used.columns()[place]] = (float) weights[place];
        }
        SparseRows cells = design.byRow;
        for (int row : rows) {
            double sum = 0;
            for (int entry = cells.starts()[row], end = cells.starts()[row + 1]; entry < end; entry++) {
                sum += byColumn[cells.columns()[entry]] * cells.value(entry);
            }
            sums[row] = sum;
        }
    }

    /** The same model on the raw cells of some features, which are in rising order and include all of its own. */
    LinearModel model(int[] features, Design design) {
        List<Basis> bases =
                IntStream.of(used.columns()).mapToObj(design.bases::get).toList();
        // A float takes half the room in the model's file.
        double[] rounded = Arrays.stream(weights).map(weight -> (float) weight).toArray();
        return Decoder.decode(design.data, features, bases, rounded, bias);
    }
}
