package mlfs.learning.tuning.elastic;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import mlfs.common.Job;
import mlfs.data.Column;
import mlfs.data.Dataset;
import mlfs.data.Feature;
import mlfs.data.SparseRows;
import mlfs.data.encoding.Basis;
import mlfs.data.encoding.Embedding;
import mlfs.data.encoding.Encoder;
import mlfs.data.text.TokenKind;
import mlfs.learning.weighting.Counts;
import mlfs.learning.weighting.Weighting;

/**
 * The design matrix that all labels and folds share. Its first columns are dense, and stored as rows of floats, which
 * Java's compiler can vectorise. The others are sparse, and stored both by column and by row.
 */
final class Design {
    /** A measurement counts as a fair 0/1 column, whose deviation this is. Each turn of a spline halves that again. */
    private static final double HALF = 0.5;

    /** These terms mostly say again what their word says, and the word reads better. */
    private static final Set<TokenKind> REPEATING_KINDS = Set.of(TokenKind.PIECES, TokenKind.OPENING);

    private static final double REPEATING_PRIOR = 0.7;

    final Dataset data;
    final List<Basis> bases = new ArrayList<>();

    /** By row, then by column. */
    final float[][] dense;

    final int denseWidth;

    /** The columns of an {@link Embedding}, which are dense. */
    final BitSet embedded = new BitSet();

    /** Those again if nothing limits the model's size: a few places of a vector mean little, so all get a weight. */
    final BitSet whole;

    /** So many of the first columns are of features that every label has, without a penalty. */
    final int keptWidth;

    /** By column; empty for a dense one. */
    final List<Column> sparse = new ArrayList<>();

    final SparseRows byRow;

    /** By column, whether no cell is negative, so that sums of cells count rows. */
    final boolean[] amounts;

    /** By column, the size of weight that is expected before any label is seen, where a word's is 1. */
    final double[] priors;

    /** {@code weighting} may be null. */
    Design(Dataset given, Weighting weighting, boolean splines, BitSet kept, boolean unlimited, Job job) {
        data = weighting == null ? given : weighting.apply(given, job);
        Encoder unweighted = new Encoder(given);
        Encoder encoder = new Encoder(data);
        List<List<Basis>> denseBases = new ArrayList<>();
        Map<Integer, Basis> places = Embedding.basesOf(data);
        List<List<Basis>> keptBases = new ArrayList<>();
        List<Basis> sparseBases = new ArrayList<>();
        for (int feature = 0; feature < data.featureCount(); feature++) {
            if (data.features().get(feature).size() == 0) {
                continue;
            }
            List<Basis> own = encoder.flexible(feature, splines);
            if (data.features().get(feature) != given.features().get(feature)) {
                // Scaling such a column by its own cells would undo the weighting.
                boolean logarithm = weighting instanceof Counts counts && counts.units()[feature] > 0;
                own.set(
                        0,
                        new Basis.Line(
                                feature,
                                0,
                                logarithm
                                        ? Math.log(2)
                                        : unweighted.line(feature).unit(),
                                0));
            }
            if (kept.get(feature)) {
                keptBases.add(own);
                continue;
            }
            if (places.containsKey(feature)) {
                denseBases.add(List.of(places.get(feature)));
                bases.add(places.get(feature));
                continue;
            }
            if (!own.get(0).keepsZeros() && !(own.get(0) instanceof Basis.Value)) {
                List<Basis> full = own.stream()
                        .filter(basis -> !(basis instanceof Basis.Missing))
                        .toList();
                denseBases.add(full);
                bases.addAll(full);
                own = own.subList(full.size(), own.size());
            }
            if (!own.isEmpty()) {
                sparseBases.addAll(own);
                sparse.addAll(encoder.columns(own));
            }
        }
        denseBases.addAll(0, keptBases);
        keptWidth = keptBases.stream().mapToInt(List::size).sum();
        bases.addAll(0, keptBases.stream().flatMap(List::stream).toList());
        denseWidth = bases.size();
        dense = denseRows(encoder, denseBases);
        bases.addAll(sparseBases);
        sparse.addAll(0, Collections.nCopies(denseWidth, Column.EMPTY));
        byRow = SparseRows.of(sparse, data.rowCount());
        amounts = new boolean[width()];
        for (int column = denseWidth; column < amounts.length; column++) {
            double[] values = sparse.get(column).values();
            amounts[column] = values == null || DoubleStream.of(values).allMatch(value -> value >= 0);
        }
        IntStream.range(keptWidth, denseWidth)
                .filter(column -> places.containsKey(feature(column)))
                .forEach(embedded::set);
        whole = unlimited ? embedded : new BitSet();
        priors = IntStream.range(0, width()).mapToDouble(this::prior).toArray();
        balanceEmbeddings();
    }

    /** All places of the vectors together count as much as all other columns, or as one if there are none. */
    private void balanceEmbeddings() {
        embedded.stream().forEach(column -> priors[column] = 0);
        double each = Math.sqrt(Math.max(1, meanSquaredLength()) / embedded.cardinality());
        embedded.stream().forEach(column -> priors[column] = each);
    }

    /** Such a column is dense, so that its place among all of a label's columns is its number. */
    boolean isAlwaysCandidate(int column) {
        return column < keptWidth || whole.get(column);
    }

    int width() {
        return bases.size();
    }

    int feature(int column) {
        return bases.get(column).feature();
    }

    double cellsPerRow() {
        return denseWidth + (double) byRow.columns().length / dense.length;
    }

    /** The usual squared length of a row whose columns are scaled by their priors. C is about its inverse. */
    double meanSquaredLength() {
        double sum = 0;
        for (int column = keptWidth; column < priors.length; column++) {
            double share = column < denseWidth ? 1 : (double) sparse.get(column).size() / dense.length;
            sum += share * priors[column] * priors[column];
        }
        return sum;
    }

    private float[][] denseRows(Encoder encoder, List<List<Basis>> byFeature) {
        float[][] rows = new float[data.rowCount()][];
        float[] none = {};
        Arrays.setAll(rows, row -> denseWidth == 0 ? none : new float[denseWidth]);
        int column = 0;
        for (List<Basis> own : byFeature) {
            for (Column cells : encoder.columns(own)) {
                for (int entry = 0; entry < cells.size(); entry++) {
                    rows[cells.rows()[entry]][column] = (float) cells.value(entry);
                }
                column++;
            }
        }
        return rows;
    }

    private double prior(int column) {
        if (column < denseWidth && !bases.get(column).keepsZeros() && !(bases.get(column) instanceof Basis.Value)) {
            return Math.pow(HALF, 1 + (bases.get(column) instanceof Basis.Spline spline ? spline.turns() : 0));
        }
        Feature feature = data.feature(feature(column));
        return feature.isWord() && REPEATING_KINDS.contains(TokenKind.of(feature)) ? REPEATING_PRIOR : 1;
    }
}
