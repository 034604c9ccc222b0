package mlfs.selection.greedy;

import java.util.List;
import java.util.stream.IntStream;
import mlfs.data.Column;
import mlfs.data.Dataset;
import mlfs.selection.Problem;
import mlfs.selection.RankingTask;
import mlfs.selection.counting.Bins;
import mlfs.selection.counting.CodedRows;

/** The training rows with few values for each feature, and the counting that every entropy comes from. */
final class DiscreteRows {
    private static final int FEWEST_IDS = 20;
    private static final double LN_2 = Math.log(2);
    private static final double[] WHOLE_TERMS =
            IntStream.range(0, 1 << 16).mapToDouble(DiscreteRows::computedTerm).toArray();

    /** The weight of some rows, and of each code in them. */
    record Counts(double weight, double[] byCode) {
        Counts without(Counts part) {
            double[] rest = new double[byCode.length];
            for (int code = 0; code < rest.length; code++) {
                rest[code] = byCode[code] - part.byCode[code];
            }
            return new Counts(weight - part.weight, rest);
        }
    }

    private final Dataset data;
    private final List<Column> columns;
    private final CodedRows coded;
    private final Counts all;

    private DiscreteRows(Dataset data) {
        this.data = data;
        columns = Bins.of(data);
        coded = new CodedRows(columns, data.rowCount());
        all = count(IntStream.range(0, data.rowCount()).toArray());
    }

    static DiscreteRows of(RankingTask task) {
        return task.shared(DiscreteRows.class, () -> {
            noticeIds(task);
            return new DiscreteRows(task.data());
        });
    }

    /** An id tells every label and every other feature, so it is picked first and leaves the later picks to chance. */
    private static void noticeIds(RankingTask task) {
        Dataset data = task.data();
        int many = Math.max(FEWEST_IDS, data.rowCount() / 2);
        IntStream.range(0, data.featureCount())
                .filter(feature -> data.feature(feature).values().size() > many)
                .filter(feature -> distinctValues(data.features().get(feature)) > many)
                .mapToObj(feature -> data.feature(feature).name())
                .forEach(name -> task.job()
                        .notice("Most rows have a value of their own in '" + name
                                + "', as in an id. Mutual information takes it for the best feature, and all others for"
                                + " redundant. Leave it out with --ignore."));
    }

    private static long distinctValues(Column column) {
        return IntStream.range(0, column.size())
                .mapToDouble(column::value)
                .distinct()
                .count();
    }

    /** How many features are not empty. All arrays of figures by feature are indexed by these slots. */
    int slotCount() {
        return coded.slotCount();
    }

    int feature(int slot) {
        return coded.feature(slot);
    }

    Column column(int slot) {
        return columns.get(feature(slot));
    }

    /** Of the given rows, or of all rows for null. */
    Counts count(int[] rows) {
        return rows == null ? all : new Counts(Problem.weightOf(data, rows), coded.weigh(rows, data.weights()));
    }

    /** Adds each feature's entropy in some rows, in bits, times their share of the weight {@code whole}. */
    void addEntropies(Counts counts, double whole, double[] sums) {
        if (counts.weight() <= 0) {
            return;
        }
        double[] byCode = counts.byCode();
        double total = term(counts.weight());
        double scale = 1 / (whole * LN_2);
        for (int slot = 0, code = 0; slot < sums.length; slot++) {
            double zeros = counts.weight();
            double terms = 0;
            for (int end = coded.firstCode(slot + 1); code < end; code++) {
                zeros -= byCode[code];
                terms += term(byCode[code]);
            }
            sums[slot] += (total - term(zeros) - terms) * scale;
        }
    }

    private static double term(double weight) {
        int whole = (int) weight;
        return whole == weight && whole >= 0 && whole < WHOLE_TERMS.length ? WHOLE_TERMS[whole] : computedTerm(weight);
    }

    private static double computedTerm(double weight) {
        return weight <= 0 ? 0 : weight * Math.log(weight);
    }
}
