package mlfs.learning.tuning.heldout;

import java.util.Arrays;
import mlfs.data.Dataset;
import mlfs.data.RowSets;
import mlfs.learning.tuning.heldout.HeldOut.Group;
import mlfs.learning.tuning.heldout.HeldOut.Role;

/** Lists one fold's rows for a {@link HeldOut}: all of them if they fit in {@code room}, or else about that many. */
final class Thinning {

    private final Dataset data;
    private final FoldMargins fold;
    private final int[] positives;
    private final int room;

    private int[] rows;
    private float[] margins;
    private float[] weights;
    private int size;

    Thinning(Dataset data, FoldMargins fold, int[] positives, int room) {
        this.data = data;
        this.fold = fold;
        this.positives = positives;
        this.room = room;
    }

    /** Positive rows, which are never thinned out. */
    Group whole(Role role, int[] among) {
        listAll(among);
        return group(role, true, size);
    }

    /** Those of some rising rows that are not positive. */
    Group negatives(Role role, int[] among) {
        if (among.length <= room) {
            listAll(RowSets.difference(among, positives));
            return group(role, false, size);
        }
        start(room + 1);
        int[] touched = among == fold.rows() ? fold.touched() : RowSets.intersection(fold.touched(), among);
        int exact = addTouched(RowSets.difference(touched, positives));
        addUntouched(among, touched, RowSets.difference(RowSets.intersection(positives, among), touched));
        return group(role, false, exact);
    }

    private void listAll(int[] all) {
        start(all.length);
        double[] own = marginsOf(all);
        for (int i = 0; i < all.length; i++) {
            add(all[i], own[i], data.weight(all[i]));
        }
    }

    /** By falling margin, half the room goes to single rows and a quarter to ever longer runs. Returns the former. */
    private int addTouched(int[] touched) {
        double[] own = marginsOf(touched);
        int[] falling = byFallingBin(own);
        int exact = Math.min(touched.length, room / 2);
        double growth = Math.pow((double) touched.length / Math.max(1, exact), 4.0 / room);
        for (int from = 0, to; from < falling.length; from = to) {
            to = from < exact ? from + 1 : (int) Math.min(falling.length, Math.max(from + 1, Math.ceil(from * growth)));
            double weight = 0;
            double sum = 0;
            for (int i = from; i < to; i++) {
                weight += data.weight(touched[falling[i]]);
                sum += own[falling[i]];
            }
            add(touched[falling[(from + to) / 2]], sum / (to - from), weight);
        }
        return exact;
    }

    /** The rows with the usual margin. A quarter of the room goes to evenly spaced ones, each for its stretch. */
    private void addUntouched(int[] among, int[] touched, int[] otherPositives) {
        int stretches = Math.max(1, room / 4);
        for (int stretch = 0; stretch < stretches; stretch++) {
            int from = (int) ((long) stretch * among.length / stretches);
            int to = (int) ((stretch + 1L) * among.length / stretches);
            int first = from;
            while (first < to && (holds(touched, among[first]) || holds(otherPositives, among[first]))) {
                first++;
            }
            if (first < to) {
                int low = among[first];
                int high = among[to - 1] + 1;
                double weight =
                        weight(among, low, high) - weight(touched, low, high) - weight(otherPositives, low, high);
                add(low, fold.usual(), Math.max(0, weight));
            }
        }
    }

    private static boolean holds(int[] rising, int row) {
        return Arrays.binarySearch(rising, row) >= 0;
    }

    /** The weight of those rising rows that are at least {@code low} and below {@code high}. */
    private double weight(int[] rising, int low, int high) {
        int from = RowSets.seek(rising, 0, low);
        int to = RowSets.seek(rising, from, high);
        return data.weights() == null
                ? to - from
                : Arrays.stream(rising, from, to).mapToDouble(data::weight).sum();
    }

    private double[] marginsOf(int[] rising) {
        int[] touched = fold.touched();
        double[] own = new double[rising.length];
        for (int i = 0, at = 0; i < rising.length; i++) {
            at = RowSets.seek(touched, at, rising[i]);
            double margin = at < touched.length && touched[at] == rising[i] ? fold.margins()[at] : fold.usual();
            own[i] = Double.isNaN(margin)
                    ? 0
                    : Math.max(-Outcomes.WIDEST_MARGIN, Math.min(Outcomes.WIDEST_MARGIN, margin));
        }
        return own;
    }

    /** A counting sort of the indexes. */
    private static int[] byFallingBin(double[] own) {
        int[] next = new int[Outcomes.BINS + 1];
        for (double margin : own) {
            next[Outcomes.BINS - Outcomes.bin(margin)]++;
        }
        for (int place = 0; place < Outcomes.BINS; place++) {
            next[place + 1] += next[place];
        }
        int[] order = new int[own.length];
        for (int i = 0; i < own.length; i++) {
            order[next[Outcomes.BINS - 1 - Outcomes.bin(own[i])]++] = i;
        }
        return order;
    }

    private void start(int capacity) {
        rows = new int[capacity];
        margins = new float[capacity];
        weights = new float[capacity];
        size = 0;
    }

    private void add(int row, double margin, double weight) {
        if (size == rows.length) {
            resize(2 * size + 1);
        }
        rows[size] = row;
        margins[size] = (float) margin;
        weights[size++] = (float) weight;
    }

    private void resize(int capacity) {
        rows = Arrays.copyOf(rows, capacity);
        margins = Arrays.copyOf(margins, capacity);
        weights = Arrays.copyOf(weights, capacity);
    }

    private Group group(Role role, boolean positive, int exact) {
        if (size < rows.length) {
            resize(size);
        }
        return new Group(role, positive, rows, margins, weights, exact);
    }
}
