package mlfs.evaluation.update;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import mlfs.common.Job;
import mlfs.data.Column;
import mlfs.data.Dataset;
import mlfs.data.RowGroups;
import mlfs.data.RowSets;
import mlfs.data.SparseRows;
import mlfs.evaluation.measure.EmptyLabels;
import mlfs.evaluation.measure.LabelCounts;
import mlfs.learning.Model;

/**
 * Two models on the same labelled rows. Labels are matched by name, and a model misses those that it lacks.
 *
 * @param labels those that are true or predicted in some row, from the greatest gain to the greatest loss
 * @param changed the rows whose tags differ, in their order
 */
public record ModelComparison(int rows, List<Difference> measures, List<LabelChange> labels, List<RowChange> changed) {
    /** {@code low} and {@code high} are the ends of the difference's 95% interval. */
    public record Difference(String measure, double before, double after, double difference, double low, double high) {}

    /** A label's F, and the number of rows that have it. */
    public record LabelChange(String label, long rows, double before, double after, double difference) {}

    /** {@code row} counts from 0. {@code gain} is how many fewer mistakes the row has now. */
    public record RowChange(int row, List<String> truth, List<String> before, List<String> after, int gain) {}

    /** A model, with the rows as it reads them. */
    public record Side(Model model, Dataset rows) {}

    /** {@code groupColumn} names the aside whose equal values are resampled together, or is null. */
    public static ModelComparison of(Side old, Side next, String groupColumn, int seed, Job job) {
        Map<String, Column> truth = new LinkedHashMap<>();
        for (Dataset rows : List.of(next.rows(), old.rows())) {
            for (int label = 0; label < rows.labelCount(); label++) {
                truth.putIfAbsent(rows.hierarchy().name(label), rows.labels().get(label));
            }
        }
        List<String> names = List.copyOf(truth.keySet());
        int rowCount = next.rows().rowCount();
        SparseRows cells = SparseRows.of(List.copyOf(truth.values()), rowCount);
        int[][] positive = byRow(cells, false);
        int[][] unknown = byRow(cells, true);
        int[][] before = predicted(old, names, job);
        int[][] after = predicted(next, names, job);
        PairedBootstrap.Outcomes was = outcomes(before, positive, unknown, names.size());
        PairedBootstrap.Outcomes is = outcomes(after, positive, unknown, names.size());

        List<RowChange> changed = IntStream.range(0, rowCount)
                .filter(row -> !Arrays.equals(before[row], after[row]))
                .mapToObj(row -> new RowChange(
                        row,
                        named(positive[row], names),
                        named(before[row], names),
                        named(after[row], names),
                        was.fp()[row].length + was.fn()[row].length - is.fp()[row].length - is.fn()[row].length))
                .toList();
        int[] once = new int[rowCount];
        Arrays.fill(once, 1);
        LabelCounts oldCounts = was.counts(once);
        LabelCounts newCounts = is.counts(once);
        double[][] intervals = PairedBootstrap.intervals(was, is, RowGroups.of(next.rows(), groupColumn), seed, job);
        return new ModelComparison(
                rowCount,
                differences(oldCounts, newCounts, intervals),
                labelChanges(oldCounts, newCounts, names),
                changed);
    }

    /** What the interval of micro F allows to be said. */
    public String verdict() {
        Difference first = measures.get(0);
        String said = "These rows do not show which model is better";
        if (first.low() > 0 || first.high() < 0) {
            said = "The new model is " + (first.low() > 0 ? "better" : "worse");
        }
        return changed.isEmpty()
                ? "The two models give every row the same tags."
                : String.format(
                        Locale.ROOT,
                        "%s: %s changes by %+.3f (95%% interval %+.3f to %+.3f).",
                        said,
                        first.measure(),
                        first.difference(),
                        first.low(),
                        first.high());
    }

    private static int[][] byRow(SparseRows cells, boolean unknown) {
        return IntStream.range(0, cells.rowCount())
                .mapToObj(row -> IntStream.range(cells.starts()[row], cells.starts()[row + 1])
                        .filter(entry -> Double.isNaN(cells.value(entry)) == unknown)
                        .map(entry -> cells.columns()[entry])
                        .toArray())
                .toArray(int[][]::new);
    }

    private static int[][] predicted(Side side, List<String> names, Job job) {
        Map<String, Integer> places = new LinkedHashMap<>();
        names.forEach(name -> places.put(name, places.size()));
        int[] moved = side.model().schema().labels().names().stream()
                .mapToInt(places::get)
                .toArray();
        int[][] predicted = new int[side.rows().rowCount()][];
        side.model().stream(job).recycling().forEachBatch(side.rows(), (batch, first) -> {
            for (int row = 0; row < batch.rowCount(); row++) {
                predicted[first + row] = IntStream.of(batch.predicted(row))
                        .map(label -> moved[label])
                        .sorted()
                        .toArray();
            }
        });
        return predicted;
    }

    private static PairedBootstrap.Outcomes outcomes(
            int[][] predicted, int[][] positive, int[][] unknown, int labelCount) {
        int[][] tp = new int[predicted.length][];
        int[][] fp = new int[predicted.length][];
        int[][] fn = new int[predicted.length][];
        Arrays.setAll(tp, row -> RowSets.intersection(predicted[row], positive[row]));
        Arrays.setAll(fp, row -> RowSets.difference(RowSets.difference(predicted[row], positive[row]), unknown[row]));
        Arrays.setAll(fn, row -> RowSets.difference(positive[row], predicted[row]));
        return new PairedBootstrap.Outcomes(tp, fp, fn, labelCount);
    }

    private static List<String> named(int[] labels, List<String> names) {
        return IntStream.of(labels).mapToObj(names::get).toList();
    }

    private static List<Difference> differences(LabelCounts oldCounts, LabelCounts newCounts, double[][] intervals) {
        double[] before = PairedBootstrap.measures(oldCounts);
        double[] after = PairedBootstrap.measures(newCounts);
        return IntStream.range(0, before.length)
                .mapToObj(place -> new Difference(
                        PairedBootstrap.MEASURES.get(place),
                        before[place],
                        after[place],
                        after[place] - before[place],
                        intervals[place][0],
                        intervals[place][1]))
                .toList();
    }

    private static List<LabelChange> labelChanges(LabelCounts oldCounts, LabelCounts newCounts, List<String> names) {
        List<LabelChange> changes = new ArrayList<>();
        for (int label = 0; label < names.size(); label++) {
            double before = oldCounts.f1(label, EmptyLabels.SKIP);
            double after = newCounts.f1(label, EmptyLabels.SKIP);
            if (!Stream.of(before, after).allMatch(f -> f.isNaN())) {
                // Where F is not defined, no row has the label, so that the other model's F is 0.
                double gain = Double.isNaN(after - before) ? 0 : after - before;
                changes.add(new LabelChange(
                        names.get(label), newCounts.tp()[label] + newCounts.fn()[label], before, after, gain));
            }
        }
        changes.sort(Comparator.comparingDouble(change -> -change.difference()));
        return changes;
    }
}
