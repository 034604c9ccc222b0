package mlfs.selection.univariate;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import mlfs.data.Dataset;
import mlfs.data.RowSets;
import mlfs.selection.Problem;
import mlfs.selection.counting.CodeCounter;
import mlfs.selection.counting.CodeCounts;
import mlfs.selection.counting.CodedRows;

/**
 * The features that occur in one set of training rows, each at a place, with their values there. Features of one kind,
 * such as all words of one frequency, score equally for a label that has none of them.
 */
final class FeatureProfiles {
    /** The rows, or null for all. */
    final int[] rows;

    final double weight;
    final int[] features;
    final boolean[] numeric;
    /** For a column of zeros and ones, the weight of its ones. */
    final double[] present;
    /** For any other column. */
    final ValueProfile[] values;

    final int[] kinds;
    /** The rising places of each kind. Kinds are numbered by their first place. */
    final int[][] members;

    private final int[] slots;
    private final boolean holdsAll;

    FeatureProfiles(Dataset data, CodedRows coded, CodeCounter counter, int[] rows) {
        this.rows = rows;
        weight = Problem.weightOf(data, rows);
        CodeCounts tally = counter.tally(rows);
        int[] starts = starts(coded, tally);
        int count = starts.length - 1;
        holdsAll = count == coded.slotCount();
        slots = new int[count];
        features = new int[count];
        numeric = new boolean[count];
        present = new double[count];
        values = new ValueProfile[count];
        kinds = new int[count];
        Map<Object, Integer> numbers = new HashMap<>();
        int rowCount = rows == null ? data.rowCount() : rows.length;
        for (int place = 0; place < count; place++) {
            slots[place] = coded.slot(tally.codes()[starts[place]]);
            features[place] = coded.feature(slots[place]);
            numeric[place] = data.feature(features[place]).isNumeric();
            Object signature;
            if (data.features().get(features[place]).isBinary()) {
                present[place] = tally.weight(starts[place]);
                signature = numeric[place] ? -present[place] : present[place];
            } else {
                values[place] =
                        new ValueProfile().set(coded, tally, starts[place], starts[place + 1], rowCount, weight);
                signature = values[place].signature(numeric[place]);
            }
            kinds[place] = numbers.computeIfAbsent(signature, key -> numbers.size());
        }
        members = members(kinds, numbers.size());
    }

    /** Where each feature's entries begin in a tally, and where the last one's end. */
    static int[] starts(CodedRows coded, CodeCounts tally) {
        int[] starts = new int[Math.min(tally.size(), coded.slotCount()) + 1];
        int count = 0;
        for (int entry = 0, last = -1; entry < tally.size(); entry++) {
            int slot = coded.slot(tally.codes()[entry]);
            if (slot != last) {
                starts[count++] = entry;
                last = slot;
            }
        }
        starts[count] = tally.size();
        return count + 1 == starts.length ? starts : Arrays.copyOf(starts, count + 1);
    }

    private static int[][] members(int[] kinds, int kindCount) {
        int[] sizes = new int[kindCount];
        for (int kind : kinds) {
            sizes[kind]++;
        }
        int[][] members = new int[kindCount][];
        Arrays.setAll(members, kind -> new int[sizes[kind]]);
        for (int place = kinds.length - 1; place >= 0; place--) {
            members[kinds[place]][--sizes[kinds[place]]] = place;
        }
        return members;
    }

    /** The place of a slot that occurs in these rows, which is {@code from} or later. */
    int place(int slot, int from) {
        return holdsAll ? slot : RowSets.seek(slots, from, slot);
    }

    double zeroWeight(int place) {
        return values[place] == null ? weight - present[place] : values[place].zeroWeight();
    }
}
