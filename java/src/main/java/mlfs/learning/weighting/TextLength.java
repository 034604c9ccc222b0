package mlfs.learning.weighting;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import mlfs.common.InputException;
import mlfs.common.Job;
import mlfs.data.Column;
import mlfs.data.Dataset;
import mlfs.data.Feature;
import mlfs.data.text.TokenKind;

/**
 * Lets a feature of a long text count less than one of a short text. Its cell becomes {@code (usual / n)^power} for a
 * text of n distinct words. Those are counted in the text itself, so a model needs no vocabulary beyond its own.
 */
public record TextLength(double power, double usual) implements Weighting {
    /** A half would give every text the same Euclidean length, which is too hard on the long ones. */
    private static final double POWER = 0.3;

    /** The weighting for these training rows, which it must {@link #suits suit}. */
    public static TextLength of(Dataset data) {
        long words = IntStream.range(0, data.featureCount())
                .filter(index -> data.feature(index).isWord() && TokenKind.of(data.feature(index)) == TokenKind.WORDS)
                .mapToLong(index -> data.features().get(index).size())
                .sum();
        return new TextLength(POWER, Math.max(1, (double) words / data.rowCount()));
    }

    /** Whether the rows have text features, and the raw text of them all. */
    public static boolean suits(Dataset rows) {
        List<String> texts = rows.schema().features().stream()
                .filter(Feature::isWord)
                .map(Feature::textColumn)
                .distinct()
                .toList();
        return !texts.isEmpty() && rows.asides().keySet().containsAll(texts);
    }

    @Override
    public Dataset apply(Dataset rows, Job job) {
        Map<String, double[]> scales = new HashMap<>();
        List<Feature> features = new ArrayList<>(rows.schema().features());
        List<Column> columns = new ArrayList<>(rows.features());
        for (int index = 0; index < features.size(); index++) {
            Feature feature = features.get(index);
            int[] present = columns.get(index).rows();
            if (feature.isWord() && present.length > 0) {
                double[] scale = scales.computeIfAbsent(feature.textColumn(), text -> scales(rows, feature, job));
                double[] cells = new double[present.length];
                for (int entry = 0; entry < cells.length; entry++) {
                    cells[entry] = columns.get(index).value(entry) * scale[present[entry]];
                }
                features.set(index, feature.asNumeric());
                columns.set(index, new Column(present, cells));
            }
        }
        return rows.withFeatures(features, columns);
    }

    private double[] scales(Dataset rows, Feature word, Job job) {
        String column = word.textColumn();
        List<String> texts = rows.asides().get(column);
        if (texts == null) {
            throw new InputException("This model weighs words by the length of their text, so it needs the column '"
                    + column + "' as text, and not as columns of words. Give the text itself.");
        }
        return IntStream.of(word.tokenizer().lengths(texts, job))
                .mapToDouble(length -> Math.pow(usual / Math.max(1, length), power))
                .toArray();
    }

    /** In a text of the usual length, a term adds just its weight. */
    @Override
    public String describe(int feature, String name) {
        return name;
    }

    @Override
    public BitSet usedFeatures() {
        return new BitSet();
    }

    @Override
    public Weighting keeping(int[] features) {
        return this;
    }
}
