package mlfs.learning.tuning;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import mlfs.common.Job;
import mlfs.data.RowSets;
import mlfs.selection.Ranking;
import mlfs.selection.Selection;
import mlfs.selection.SelectionPlan;

/** A scorer's selection, made anew in each inner fold so that nothing leaks. */
public final class FoldSelections {
    private final Map<InnerFold, Selection> byFold = new HashMap<>();
    private final boolean isLimit;

    /** @param isLimit whether a label may keep fewer features than were selected */
    FoldSelections(Selection whole, SelectionPlan plan, boolean isLimit, InnerFolds folds, Job job) {
        this.isLimit = isLimit && whole.global() == null;
        int[] all = IntStream.range(0, whole.data().rowCount()).toArray();
        List<Selection> own = job.map(
                folds.parts().size(),
                fold -> whole.repeatedOn(
                        whole.data()
                                .rows(RowSets.difference(
                                        all, folds.parts().get(fold).heldOut())),
                        plan,
                        job));
        byFold.put(folds.whole(), whole);
        IntStream.range(0, own.size()).forEach(fold -> byFold.put(folds.parts().get(fold), own.get(fold)));
    }

    /** Its data holds only the fold's training rows. */
    Selection in(InnerFold fold) {
        return byFold.get(fold);
    }

    public Ranking of(int label, InnerFold fold) {
        return in(fold).byLabel().get(label);
    }

    /** In global scope it never is: one set for all stays one set. */
    public boolean isLimit() {
        return isLimit;
    }
}
