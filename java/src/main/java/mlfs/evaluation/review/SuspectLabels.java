package mlfs.evaluation.review;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import mlfs.common.Options;
import mlfs.data.Dataset;
import mlfs.data.SparseRows;
import mlfs.evaluation.TestedBatch;
import mlfs.learning.Model;
import mlfs.options.StoredOptions;

/** Finds the labels most likely wrong: those that a model which never saw the row disagrees with most. */
public final class SuspectLabels implements Consumer<TestedBatch> {
    /** The last column of its table. */
    public static final String SUSPICION = "suspicion";

    private static final double LEAST_SUSPICION = 0.5;

    /**
     * A label of a row that {@code model} gave this score.
     *
     * @param given whether the row has the label, which then seems not to belong; else it seems to be missing
     */
    public record Suspect(int row, int label, boolean given, double score, Model model) {}

    private final Dataset rows;
    private final SparseRows truth;
    private final BitSet seen = new BitSet();
    private final List<Suspect> mistakes = new ArrayList<>();
    private final double[] scoresOfPositives;
    private final int[] positives;
    private Model model;

    /** Takes the rows that are tested. Of repeated predictions for a row, the first counts. */
    public SuspectLabels(Dataset rows) {
        this.rows = rows;
        truth = SparseRows.of(rows.labels(), rows.rowCount());
        scoresOfPositives = new double[rows.labelCount()];
        positives = new int[rows.labelCount()];
    }

    @Override
    public synchronized void accept(TestedBatch batch) {
        model = batch.model();
        for (int place = 0; place < batch.rows().length; place++) {
            int row = batch.rows()[place];
            if (seen.get(row)) {
                continue;
            }
            seen.set(row);
            double[] scores = batch.predictions().scores(place);
            for (int label : labelsOf(row)) {
                scoresOfPositives[label] += scores[label];
                positives[label]++;
                if (!batch.predictions().isPredicted(place, label)) {
                    mistakes.add(new Suspect(row, label, true, scores[label], batch.model()));
                }
            }
            for (int label : batch.predictions().predicted(place)) {
                if (rows.labels().get(label).at(row) == 0) {
                    mistakes.add(new Suspect(row, label, false, scores[label], batch.model()));
                }
            }
        }
    }

    private int[] labelsOf(int row) {
        return IntStream.range(truth.starts()[row], truth.starts()[row + 1])
                .filter(entry -> !Double.isNaN(truth.value(entry)))
                .map(entry -> truth.columns()[entry])
                .toArray();
    }

    /** A low score says little about a label that the model seldom finds, so it counts against the usual one. */
    private double suspicion(Suspect suspect) {
        return suspect.given()
                ? scoresOfPositives[suspect.label()] / positives[suspect.label()] - suspect.score()
                : suspect.score();
    }

    /** The most suspect first. */
    public List<Suspect> suspects() {
        return mistakes.stream()
                .filter(suspect -> suspicion(suspect) >= LEAST_SUSPICION)
                .sorted(Comparator.comparingDouble((Suspect suspect) -> -suspicion(suspect))
                        .thenComparingInt(Suspect::row)
                        .thenComparingInt(Suspect::label))
                .toList();
    }

    /** A line for each suspect row, the most suspect first. {@code given} is the evaluation's options. */
    public ReviewTable table(Options given) {
        Options reading = model == null ? given : StoredOptions.of(model).with(given);
        List<String> shown = ReviewTable.shown(rows.schema(), reading, rows);
        List<List<Object>> lines = new ArrayList<>();
        suspects().stream()
                .collect(Collectors.groupingBy(Suspect::row, LinkedHashMap::new, Collectors.toList()))
                .forEach((row, own) -> {
                    List<Object> cells = new ArrayList<>(List.of(row + 1));
                    shown.forEach(name -> cells.add(rows.asides().get(name).get(row)));
                    cells.add(names(IntStream.of(labelsOf(row))));
                    for (boolean has : new boolean[] {false, true}) {
                        cells.add(names(own.stream()
                                .filter(suspect -> suspect.given() == has)
                                .mapToInt(Suspect::label)));
                    }
                    cells.add(suspicion(own.get(0)));
                    lines.add(cells);
                });
        return ReviewTable.of(
                true, shown, List.of(ReviewTable.tagColumn(reading), "missing", "surplus", SUSPICION), lines, reading);
    }

    private List<String> names(IntStream labels) {
        return labels.mapToObj(rows.hierarchy()::name).toList();
    }
}
