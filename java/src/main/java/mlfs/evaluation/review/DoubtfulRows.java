package mlfs.evaluation.review;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import mlfs.common.Job;
import mlfs.common.Options;
import mlfs.data.Dataset;
import mlfs.io.ReadOptions;
import mlfs.learning.Evidence;
import mlfs.learning.Model;
import mlfs.learning.PredictionStream;

/**
 * Finds the rows most worth labelling next, by uncertainty sampling: those nearest to a label's threshold. The labels
 * take turns, so that the common ones do not fill the list. It holds a bounded number of rows.
 */
public final class DoubtfulRows {
    /** How many rows are held for each that is wanted, so that the rarer labels still have some at the end. */
    private static final int RESERVE = 50;

    private static final Comparator<Candidate> NEAREST_FIRST =
            Comparator.comparingDouble(Candidate::distance).thenComparingLong(Candidate::row);

    /** {@code row} counts from 0, and {@code label} is the one in most doubt. */
    private record Candidate(
            long row, int label, double distance, List<String> cells, Object content, int[] predicted) {}

    private final Model model;
    private final Options reading;
    private final int count;
    private final PredictionStream stream;
    private final Evidence evidence;
    private final boolean onlyText;
    private final TreeSet<Candidate> held = new TreeSet<>(NEAREST_FIRST);
    private final Set<Object> contents = new HashSet<>();
    private List<String> shown = List.of();
    private long seen;

    /** {@code reading} is the options that the rows are read with. */
    public DoubtfulRows(Model model, Options reading, int count, Job job) {
        this.model = model;
        this.reading = reading;
        this.count = count;
        stream = model.stream(job).withConfidences().recycling();
        evidence = new Evidence(model);
        onlyText = model.usedFeatures().stream()
                .allMatch(index -> model.schema().features().get(index).isWord());
    }

    /** Takes the next rows, which have the model's schema. Empty texts and copies of a text are passed over. */
    public void add(Dataset rows) {
        shown = ReviewTable.shown(model.schema(), reading, rows);
        List<String> texts = shown.stream()
                .filter(name -> !name.equals(reading.get(ReadOptions.ID)))
                .toList();
        IntPredicate empty = evidence.empty(rows);
        stream.forEachBatch(rows, (batch, first) -> {
            for (int place = 0; place < batch.rowCount(); place++) {
                int row = first + place;
                Object content = onlyText && !texts.isEmpty() ? cells(rows, texts, row) : seen + row;
                if (!empty.test(row) && contents.add(content)) {
                    double[] confidences = batch.confidences(place);
                    int label = nearest(confidences);
                    held.add(new Candidate(
                            seen + row,
                            label,
                            Math.abs(confidences[label] - 0.5),
                            cells(rows, shown, row),
                            content,
                            batch.predicted(place)));
                }
                if (held.size() > (long) RESERVE * count) {
                    contents.remove(held.pollLast().content());
                }
            }
        });
        seen += rows.rowCount();
    }

    private static List<String> cells(Dataset rows, List<String> columns, int row) {
        return columns.stream().map(name -> rows.asides().get(name).get(row)).toList();
    }

    private static int nearest(double[] confidences) {
        int nearest = 0;
        for (int label = 1; label < confidences.length; label++) {
            if (Math.abs(confidences[label] - 0.5) < Math.abs(confidences[nearest] - 0.5)) {
                nearest = label;
            }
        }
        return nearest;
    }

    /**
     * The best first, each with the model's tags to be corrected. Rows that their texts or an id identify get no
     * number, so that the table has the columns of a training file; {@code numbered} gives them one anyway.
     */
    public ReviewTable table(boolean numbered) {
        int[] taken = new int[model.schema().labels().size()];
        Map<Long, Integer> turns = new HashMap<>();
        held.forEach(candidate -> turns.put(candidate.row(), taken[candidate.label()]++));
        boolean hasNumbers = numbered || shown.isEmpty() || !onlyText && !reading.has(ReadOptions.ID);
        List<List<Object>> rows = held.stream()
                .sorted(Comparator.comparingInt(candidate -> turns.get(candidate.row())))
                .limit(count)
                .map(candidate -> {
                    List<Object> cells = new ArrayList<>(hasNumbers ? List.of(candidate.row() + 1) : List.of());
                    cells.addAll(candidate.cells());
                    cells.add(IntStream.of(candidate.predicted())
                            .mapToObj(model.schema().labels()::name)
                            .toList());
                    return cells;
                })
                .toList();
        return ReviewTable.of(hasNumbers, shown, List.of(ReviewTable.tagColumn(reading)), rows, reading);
    }
}
