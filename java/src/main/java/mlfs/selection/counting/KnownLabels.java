package mlfs.selection.counting;

import java.util.List;
import mlfs.data.Column;
import mlfs.selection.RankingTask;

/** The labels as the global rankers see them, which count them together and so cannot leave a row out for just one. */
public final class KnownLabels {
    private KnownLabels() {}

    /** Each label's positive rows. */
    public static List<Column> of(RankingTask task) {
        List<Column> labels = task.data().labels();
        if (!labels.stream().allMatch(Column::isBinary)) {
            task.job().notice("This scorer ranks for all labels together, so it counts a missing label as absent.");
        }
        return labels.stream().map(label -> Column.ones(label.presentRows())).toList();
    }
}
