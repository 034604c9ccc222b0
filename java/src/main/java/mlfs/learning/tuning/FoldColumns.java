package mlfs.learning.tuning;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Map;
import mlfs.data.Dataset;
import mlfs.learning.ColumnPlan;

/**
 * The features that labels must read, and those that they may. The sets are shared: do not change them.
 *
 * @param byFold the features of each fold's panel; empty if there is no panel
 */
public record FoldColumns(BitSet kept, Map<InnerFold, BitSet> byFold) {
    static FoldColumns of(Dataset data, ColumnPlan plan) {
        BitSet kept = new BitSet();
        Arrays.stream(plan.keptFeatures(data)).forEach(kept::set);
        return new FoldColumns(kept, Map.of());
    }

    public boolean isPanel() {
        return !byFold.isEmpty();
    }
}
