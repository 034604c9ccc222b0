package mlfs.io;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import mlfs.common.Option;
import mlfs.data.Dataset;
import mlfs.data.Hierarchy;
import mlfs.io.labels.TagCell;
import mlfs.learning.Model;
import mlfs.learning.Predictions;

/**
 * Predictions as lines of CSV or as JSON objects: the id column if there is one, and then the labels.
 *
 * @param id the name of the aside column to echo, or null
 * @param top the number of a row's likeliest labels to list, best first, in place of those that it gets; or 0
 *
 */
public record PredictionTable(Hierarchy labels, String id, Cells cells, int top, Numbers numbers) {
    /** What the numbers beside labels are. */
    public enum Numbers {
        PROBABILITY,
        /** The scores of a model that gives no probabilities. */
        SCORE,
        /** The predictions must then hold confidences. */
        CONFIDENCE
    }

    /** What stands for a row's labels. */
    public enum Cells {
        ZERO_ONE,
        PROBABILITIES,
        /** One column with the names of the predicted labels. */
        TAGS,
        /** The same, each name with its probability. */
        TAGS_WITH_PROBABILITIES;

        public static Cells of(boolean tags, boolean numbers) {
            if (tags) {
                return numbers ? TAGS_WITH_PROBABILITIES : TAGS;
            }
            return numbers ? PROBABILITIES : ZERO_ONE;
        }
    }

    public PredictionTable {
        top = Math.min(top, labels.size());
    }

    public PredictionTable(Hierarchy labels, String id, Cells cells) {
        this(labels, id, cells, 0, Numbers.PROBABILITY);
    }

    /** Refuses to pass a model's scores off as probabilities. */
    public void check(Model model) {
        if (numbers == Numbers.PROBABILITY
                && (cells == Cells.PROBABILITIES || cells == Cells.TAGS_WITH_PROBABILITIES)) {
            model.requireProbabilities("--confidences");
        }
    }

    public List<String> header() {
        List<String> header = new ArrayList<>(id == null ? List.of() : List.of(id));
        if (hasTagColumn()) {
            header.add("tags");
        } else if (top > 0) {
            IntStream.rangeClosed(1, top)
                    .forEach(rank -> header.addAll(List.of("label_" + rank, numberName() + "_" + rank)));
        } else {
            header.addAll(labels.names());
        }
        return header;
    }

    /** The line of one row, where the predictions are those of all the rows. */
    public List<Object> row(Dataset rows, Predictions predictions, int row) {
        return line(idOf(rows, row), predictions, row);
    }

    /** The cell of the id column, or null if there is none. */
    public String idOf(Dataset rows, int row) {
        return id == null ? null : rows.asides().get(id).get(row);
    }

    public List<Object> line(String ownId, Predictions predictions, int row) {
        List<Object> line = new ArrayList<>(id == null ? List.of() : List.of(ownId));
        double[] numbers = numbers(predictions, row);
        if (hasTagColumn()) {
            line.add(TagCell.write(IntStream.of(listed(predictions, row))
                    .mapToObj(label -> cells == Cells.TAGS
                            ? labels.name(label)
                            : String.format(Locale.ROOT, "%s:%.4f", labels.name(label), numbers[label]))
                    .toList()));
        } else if (top > 0) {
            IntStream.of(listed(predictions, row))
                    .forEach(label -> line.addAll(List.of(labels.name(label), numbers[label])));
        } else if (cells == Cells.PROBABILITIES) {
            IntStream.range(0, labels.size()).forEach(label -> line.add(numbers[label]));
        } else {
            IntStream.range(0, labels.size()).forEach(label -> line.add(predictions.isPredicted(row, label) ? 1 : 0));
        }
        return line;
    }

    /** One row for JSON. It always has the row's {@code tags}. */
    public Map<String, Object> object(String ownId, Predictions predictions, int row) {
        Map<String, Object> object = new LinkedHashMap<>();
        if (id != null) {
            object.put(id, ownId);
        }
        object.put(
                "tags",
                IntStream.of(predictions.predicted(row)).mapToObj(labels::name).toList());
        double[] numbers = numbers(predictions, row);
        if (top > 0) {
            object.put(
                    "top",
                    IntStream.of(listed(predictions, row))
                            .mapToObj(label -> {
                                Map<String, Object> ranked = new LinkedHashMap<>();
                                ranked.put("label", labels.name(label));
                                ranked.put(numberName(), numbers[label]);
                                return ranked;
                            })
                            .toList());
        } else if (cells == Cells.PROBABILITIES || cells == Cells.TAGS_WITH_PROBABILITIES) {
            Map<String, Double> byName = new LinkedHashMap<>();
            (hasTagColumn() ? IntStream.of(listed(predictions, row)) : IntStream.range(0, labels.size()))
                    .forEach(label -> byName.put(labels.name(label), numbers[label]));
            object.put(this.numbers == Numbers.PROBABILITY ? "probabilities" : numberName() + "s", byName);
        }
        return object;
    }

    /** The labels that are named for a row: its top ones, or else those that it gets. */
    public int[] listed(Predictions predictions, int row) {
        return top > 0 ? predictions.top(row, top) : predictions.predicted(row);
    }

    private boolean hasTagColumn() {
        return cells == Cells.TAGS || cells == Cells.TAGS_WITH_PROBABILITIES;
    }

    private double[] numbers(Predictions predictions, int row) {
        return numbers == Numbers.CONFIDENCE ? predictions.confidences(row) : predictions.scores(row);
    }

    private String numberName() {
        return Option.spelling(numbers);
    }
}
