package mlfs.evaluation.update;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import mlfs.common.InputException;
import mlfs.common.Job;
import mlfs.common.Options;
import mlfs.data.Column;
import mlfs.data.Dataset;
import mlfs.data.RowGroups;
import mlfs.data.RowSets;
import mlfs.data.SparseRows;
import mlfs.data.UnknownTags;
import mlfs.evaluation.measure.EmptyLabels;
import mlfs.evaluation.measure.LabelCounts;
import mlfs.evaluation.review.ReviewTable;
import mlfs.io.ReadOptions;
import mlfs.io.labels.LabelNames;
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

    /** The rows as one model reads them, and the labels that it gives each. */
    public record Side(Dataset rows, int[][] predicted) {
        /** The rows have the model's schema. */
        public static Side of(Model model, Dataset rows, Job job) {
            int[][] predicted = new int[rows.rowCount()][];
            model.stream(job).recycling().forEachBatch(rows, (batch, first) -> {
                for (int row = 0; row < batch.rowCount(); row++) {
                    predicted[first + row] = batch.predicted(row);
                }
            });
            return new Side(rows, predicted);
        }
    }

    /** {@code reading} is how the next model read the rows. The old model's labels follow its new names. */
    public static ModelComparison of(Side old, Side next, Options reading, Job job) {
        String groupColumn = reading.get(ReadOptions.GROUPS);
        if (old.rows().rowCount() != next.rows().rowCount()) {
            throw new InputException("The two models read " + old.rows().rowCount() + " and "
                    + next.rows().rowCount()
                    + " rows here, because their options for reading differ."
                    + " Give those options, so that both follow them.");
        }
        if (groupColumn != null && !next.rows().asides().containsKey(groupColumn)) {
            throw new InputException(
                    next.rows().name() + " has no column '" + groupColumn + "' of groups. Check its name.");
        }
        Set<String> kept = Set.copyOf(next.rows().hierarchy().names());
        LabelNames renaming = new LabelNames(reading);
        List<String> oldNames = old.rows().hierarchy().names().stream()
                .map(name -> renaming.among(kept, name))
                .toList();
        Map<String, Column> truth = truth(next.rows(), old.rows(), oldNames);
        int rowCount = next.rows().rowCount();
        List<String> names = List.copyOf(truth.keySet());
        SparseRows cells = SparseRows.of(List.copyOf(truth.values()), rowCount);
        int[][] positive = byRow(cells, false);
        int[][] unknown = byRow(cells, true);
        int[][] before = predicted(old, oldNames, names);
        int[][] after = predicted(next, next.rows().hierarchy().names(), names);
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
        double[][] intervals = PairedBootstrap.intervals(
                was, is, RowGroups.of(next.rows(), groupColumn), reading.get(Options.SEED), job);
        return new ModelComparison(
                rowCount,
                differences(oldCounts, newCounts, intervals),
                labelChanges(oldCounts, newCounts, names),
                changed);
    }

    /** The rows whose tags change, those that lose most first. {@code reading} is how the data was read. */
    public ReviewTable changedRows(Dataset data, Options reading) {
        List<String> shown = ReviewTable.shown(data.schema(), reading, data);
        List<List<Object>> lines = changed.stream()
                .sorted(Comparator.comparingInt(RowChange::gain))
                .map(change -> {
                    List<Object> cells = new ArrayList<>(List.of(change.row() + 1));
                    shown.forEach(name -> cells.add(data.asides().get(name).get(change.row())));
                    cells.addAll(List.of(change.truth(), change.before(), change.after(), change.gain()));
                    return cells;
                })
                .toList();
        return ReviewTable.of(
                true, shown, List.of(ReviewTable.tagColumn(reading), "old", "new", "gain"), lines, reading);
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

    /** The labels of either model, and the tags of neither. */
    private static Map<String, Column> truth(Dataset next, Dataset old, List<String> oldNames) {
        Map<String, Column> truth = new LinkedHashMap<>();
        IntStream.range(0, next.labelCount())
                .forEach(label ->
                        truth.put(next.hierarchy().name(label), next.labels().get(label)));
        IntStream.range(0, old.labelCount())
                .forEach(label ->
                        truth.putIfAbsent(oldNames.get(label), old.labels().get(label)));
        Map<String, Column.Builder> lacking = new LinkedHashMap<>();
        for (int row = 0; row < next.rowCount(); row++) {
            for (String tag : UnknownTags.of(next, row)) {
                lacking.computeIfAbsent(tag, name -> new Column.Builder()).add(row, 1);
            }
        }
        lacking.forEach((tag, rows) -> truth.putIfAbsent(tag, rows.build()));
        return truth;
    }

    private static int[][] byRow(SparseRows cells, boolean unknown) {
        return IntStream.range(0, cells.rowCount())
                .mapToObj(row -> IntStream.range(cells.starts()[row], cells.starts()[row + 1])
                        .filter(entry -> Double.isNaN(cells.value(entry)) == unknown)
                        .map(entry -> cells.columns()[entry])
                        .toArray())
                .toArray(int[][]::new);
    }

    private static int[][] predicted(Side side, List<String> own, List<String> names) {
        Map<String, Integer> places = new HashMap<>();
        names.forEach(name -> places.put(name, places.size()));
        int[] moved = own.stream().mapToInt(places::get).toArray();
        return Stream.of(side.predicted())
                .map(labels -> IntStream.of(labels)
                        .map(label -> moved[label])
                        .sorted()
                        .distinct()
                        .toArray())
                .toArray(int[][]::new);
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
