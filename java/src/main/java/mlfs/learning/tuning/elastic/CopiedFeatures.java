package mlfs.learning.tuning.elastic;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import mlfs.data.Column;
import mlfs.data.Dataset;
import mlfs.data.Feature;
import mlfs.data.SameCells;
import mlfs.data.text.TokenKind;
import mlfs.learning.tuning.TuningTask;

/** Features with the same cells, such as a word and its pieces, would share one weight and each take a place. */
final class CopiedFeatures {
    /** Rarer words can share their rows by chance, and each may still find new rows of its own. */
    private static final int LEAST_ROWS = 8;

    /** A whole word reads better than a piece, and a long term better than a short one. */
    private static final Comparator<Feature> CLEAREST_FIRST = Comparator.comparing(
                    (Feature feature) -> feature.isWord() ? TokenKind.of(feature) : TokenKind.WORDS)
            .thenComparing(feature -> feature.isWord() ? -feature.term().length() : 0);

    private CopiedFeatures() {}

    /** Empties all but one of each set of copies; in a panel only of terms, since folds differ in columns. */
    static Dataset emptied(TuningTask task) {
        Dataset data = task.data();
        List<Column> columns = new ArrayList<>(data.features());
        Map<SameCells, Integer> kept = new HashMap<>();
        for (int feature = 0; feature < columns.size(); feature++) {
            if (columns.get(feature).size() >= LEAST_ROWS
                    && !task.kept().get(feature)
                    && (!task.columns().isPanel()
                            || data.feature(feature).isWord()
                                    && task.allowed(task.folds().whole()).get(feature))
                    && data.feature(feature).values().size() <= 2) {
                kept.merge(new SameCells(columns.get(feature)), feature, (earlier, later) -> {
                    boolean keepEarlier = CLEAREST_FIRST.compare(data.feature(earlier), data.feature(later)) <= 0;
                    columns.set(keepEarlier ? later : earlier, Column.EMPTY);
                    return keepEarlier ? earlier : later;
                });
            }
        }
        return data.withFeatures(data.schema().features(), columns);
    }
}
