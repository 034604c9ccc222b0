package mlfs.learning.tuning.elastic;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;
import mlfs.data.Column;
import mlfs.data.Dataset;
import mlfs.data.Feature;
import mlfs.data.SparseRows;
import mlfs.data.encoding.Basis;
import mlfs.data.encoding.Encoder;
import mlfs.data.text.TokenKind;
import mlfs.learning.tuning.X;

/**
 * The design matrix that all labels and folds share. Its first columns are dense, and stored as rows of floats, which
 * Java's compiler can vectorise. The others are sparse, and stored both by column and by row.
 */
final class Design {
    final Dataset data;
    final List<Basis> bases = new ArrayList<>();

    /** By row, then by column. */
    final float[][] dense;

    final int denseWidth;

    /** So many of the first columns are of features that every label has, without a penalty. */
    final int keptWidth;

    /** By column; empty for a dense one. */
    final List<Column> sparse = new ArrayList<>();

    final SparseRows byRow;

    /** By column, whether no cell is negative, so that sums of cells count rows. */
    final boolean[] amounts;

    /** By column, the size of weight that is expected before any label is seen, where a word's is 1. */
    final double[] priors;

    Design(Dataset data, boolean splines, BitSet kept) {
        this.data = data;
        Encoder encoder = new Encoder(data);
        List<List<Basis>> denseBases = new ArrayList<>();
        List<List<Basis>> keptBases = new ArrayList<>();
        List<Basis> sparseBases = new ArrayList<>();
        for (int feature = 0; feature < data.featureCount(); feature++) {
            if (data.features().get(feature).size() == 0) {
                continue;
            }
            List<Basis> own = encoder.flexible(feature, splines);
            if (kept.get(feature)) {
                keptBases.add(own);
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
        priors = priors();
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
        java.util.Arrays.setAll(rows, row -> denseWidth == 0 ? none : new float[denseWidth]);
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

    /**
     * A measurement's deviation counts as half a word, which is that of a fair 0/1 column, and a spline's as less the
     * more it turns. A word has a dozen pieces that say the same, so each kind of term weighs as much as the words.
     */
    private double[] priors() {
        Map<TokenKind, Double> cells = new EnumMap<>(TokenKind.class);
        TokenKind[] kinds = new TokenKind[width()];
        for (int column = denseWidth; column < kinds.length; column++) {
            Feature feature = data.feature(feature(column));
            if (feature.isWord()) {
                kinds[column] = TokenKind.of(feature);
                cells.merge(kinds[column], (double) sparse.get(column).size(), Double::sum);
            }
        }
        double words = cells.getOrDefault(TokenKind.WORDS, Double.POSITIVE_INFINITY);
        Map<TokenKind, Double> byKind = new EnumMap<>(TokenKind.class);
        cells.forEach((kind, count) -> byKind.put(
                kind,
                Math.pow(Math.min(1, X.d("share", 1) * words / count), X.d("kindPow", 0.25))
                        * X.d(kind.toString(), kind == TokenKind.OPENING ? 0.7 : 1)));
        double[] sizes = new double[width()];
        double turn = X.d("turn", 0.5);
        double half = X.d("half", 0.5);
        for (int column = 0; column < sizes.length; column++) {
            if (column < denseWidth && !bases.get(column).keepsZeros() && !(bases.get(column) instanceof Basis.Value)) {
                sizes[column] =
                        half * (bases.get(column) instanceof Basis.Spline spline ? Math.pow(turn, spline.turns()) : 1);
            } else {
                sizes[column] = kinds[column] == null ? 1 : byKind.get(kinds[column]);
            }
        }
        return sizes;
    }
}
