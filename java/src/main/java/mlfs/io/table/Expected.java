package mlfs.io.table;

import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import mlfs.data.Feature;
import mlfs.data.Kind;
import mlfs.data.Schema;

/**
 * What a reader knows before it opens a file.
 *
 * @param schema the model's, or null for rows to train on
 * @param needed the features that the model uses
 * @param everyRow whether each row gets an answer, so that blank ones count and the file is read in chunks
 */
public record Expected(Schema schema, BitSet needed, boolean everyRow) {
    public static final Expected TRAINING = new Expected(null, new BitSet(), false);
    public static final Expected HEADER = new Expected(null, new BitSet(), true);

    public boolean isTraining() {
        return schema == null;
    }

    /** The names of the input columns that the model reads. */
    public List<String> columns() {
        return needed.stream()
                .mapToObj(index -> schema.features().get(index).input().name())
                .distinct()
                .toList();
    }

    /** The model's one column of text, or null. */
    public String onlyText() {
        List<String> columns = isTraining()
                ? List.of()
                : schema.features().stream()
                        .map(Feature::textColumn)
                        .filter(Objects::nonNull)
                        .distinct()
                        .toList();
        return columns.size() == 1 ? columns.get(0) : null;
    }

    /** The width of the matrix that the model was trained on, if its file named no columns; otherwise 0. */
    public int matrixWidth() {
        return isTraining()
                        || schema.features().isEmpty()
                        || schema.features().get(0).kind() == Kind.VECTOR
                ? 0
                : schema.features().get(0).input().width();
    }

    /** Whether the training data had this word as a label, a category or a term. */
    public boolean knows(String word) {
        return schema.labels().names().contains(word)
                || schema.features().stream()
                        .anyMatch(feature -> feature.kind().isOpen()
                                ? feature.term().equalsIgnoreCase(word)
                                : feature.values().contains(word));
    }
}
