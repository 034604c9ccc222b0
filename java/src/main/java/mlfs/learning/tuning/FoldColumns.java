package mlfs.learning.tuning;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import mlfs.common.Job;
import mlfs.data.Column;
import mlfs.data.Dataset;
import mlfs.data.text.TextFeatures;
import mlfs.learning.Recipe;
import mlfs.learning.Size;
import mlfs.learning.tuning.panel.Panels;
import mlfs.selection.Problem;

/**
 * The features that labels must read, and those that they may. The sets are shared: do not change them.
 *
 * @param byFold the features of each fold's panel; empty if there is no panel
 */
public record FoldColumns(BitSet kept, Map<InnerFold, BitSet> byFold) {
    static FoldColumns of(Dataset data, Recipe.Tuned recipe, List<Problem> problems, InnerFolds folds, Job job) {
        BitSet kept = new BitSet();
        Arrays.stream(recipe.columns().keptFeatures(data)).forEach(kept::set);
        Map<InnerFold, BitSet> byFold = new HashMap<>();
        if (recipe.columns().isPanel()) {
            List<InnerFold> all = new ArrayList<>(folds.parts());
            all.add(0, folds.whole());
            // Only trees can use a pair, and they go with no budget, kept column or text.
            boolean withPairs = recipe.size() instanceof Size.Free
                    && kept.isEmpty()
                    && TextFeatures.rawColumns(data).isEmpty();
            List<BitSet> panels =
                    new Panels(data, recipe.columns(), withPairs).choose(problems, all, recipe.goal(), job);
            IntStream.range(0, all.size()).forEach(fold -> byFold.put(all.get(fold), panels.get(fold)));
        }
        return new FoldColumns(kept, byFold);
    }

    public boolean isPanel() {
        return !byFold.isEmpty();
    }

    /** The data without the cells that no fold may read, which would only slow the searches. */
    Dataset narrowed(Dataset data) {
        if (!isPanel()) {
            return data;
        }
        BitSet read = new BitSet();
        byFold.values().forEach(read::or);
        return data.withFeatures(
                data.schema().features(),
                IntStream.range(0, data.featureCount())
                        .mapToObj(feature -> read.get(feature) ? data.features().get(feature) : Column.EMPTY)
                        .toList());
    }
}
