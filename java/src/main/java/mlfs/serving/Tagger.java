package mlfs.serving;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import mlfs.common.InputException;
import mlfs.common.Job;
import mlfs.common.Spelling;
import mlfs.data.Alignment;
import mlfs.data.Dataset;
import mlfs.data.Feature;
import mlfs.data.Hierarchy;
import mlfs.data.InputColumn;
import mlfs.data.Kind;
import mlfs.io.DataFiles;
import mlfs.io.model.ModelFile;
import mlfs.io.table.MemoryTable;
import mlfs.learning.Evidence;
import mlfs.learning.Model;
import mlfs.learning.NodeScores;
import mlfs.learning.PredictionStream;
import mlfs.learning.Predictions;
import mlfs.learning.decision.MetaLabeler;

/**
 * A saved model that tags one row at a time. Threads can share it. A bad file or row raises an {@link
 * IllegalArgumentException} that names the cause and the fix.
 */
public final class Tagger {
    /** The most characters in a text, as in the Python tagger. */
    public static final int LONGEST_TEXT = 2_000_000;

    private static final ObjectMapper JSON = new ObjectMapper();

    /** What {@code train} expected of the {@code measure} on new rows, beside what the best constant answer gets. */
    public record Estimate(String measure, double value, double constant) {}

    /**
     * All that is said of one row.
     *
     * @param scores by label; probabilities, unless the model is a plain one of balanced classes or of margins
     * @param baseRatesOnly whether the row has none of the model's terms, and its other cells are missing
     */
    public record Answer(List<String> tags, Map<String, Double> scores, boolean baseRatesOnly) {}

    private final Model model;
    private final String identifier;
    private final Map<String, Integer> places = new HashMap<>();
    private final Map<String, String> names;
    private final BitSet used;
    private final List<InputColumn> inputs;
    private final Job job = Job.onCallingThread(new Job.Listener() {});
    private final Alignment alignment;
    private final Evidence evidence;
    private final PredictionStream stream;

    /** Weka's classifiers change as they predict. */
    private final boolean takesTurns;

    private Tagger(Model whole, String identifier) {
        model = whole.cutDown(whole.schema());
        this.identifier = identifier;
        Map<String, String> byTag = new LinkedHashMap<>();
        Hierarchy shown = model.schema().labels().named();
        labels().forEach(tag -> places.put(tag, places.size()));
        labels().forEach(tag -> byTag.put(tag, shown.name(places.get(tag))));
        names = Collections.unmodifiableMap(byTag);
        used = model.usedFeatures();
        inputs = model.schema().features().stream()
                .map(Feature::input)
                .distinct()
                .toList();
        alignment = new Alignment(model.schema(), used);
        evidence = new Evidence(model);
        stream = model.stream(job);
        takesTurns = !(model.scores() instanceof NodeScores nodes && nodes.isLinear())
                || model.rule() instanceof MetaLabeler;
    }

    /** Opens a model file, which runs none of its code. */
    public static Tagger load(Path file) {
        return load(file, false);
    }

    /** With {@code trust} it also opens a Weka learner that is not one of the named ones, which can run any code. */
    public static Tagger load(Path file, boolean trust) {
        return new Tagger(ModelFile.load(file, trust), ModelFile.identifier(file));
    }

    /** The same for two model files only if they hold the same model. */
    public String identifier() {
        return identifier;
    }

    /** Empty unless the model tuned itself and still decides as it did then. */
    public Optional<Estimate> estimate() {
        return Optional.ofNullable(model.estimate())
                .map(own -> new Estimate(own.measure(), own.value(), own.constant()));
    }

    public List<String> labels() {
        return model.schema().labels().names();
    }

    /** By tag, the label's name from the vocabulary that it was trained with, or else the tag. */
    public Map<String, String> names() {
        return names;
    }

    /** Those of a row's tags that have none of the others below them. */
    public List<String> mostSpecific(List<String> tags) {
        BitSet above = model.schema()
                .labels()
                .ancestors(tags.stream().mapToInt(this::place).toArray());
        return tags.stream().filter(tag -> !above.get(place(tag))).toList();
    }

    private int place(String tag) {
        if (!places.containsKey(tag)) {
            throw new InputException("There is no label '" + tag + "'." + Spelling.suggestion(tag, labels()));
        }
        return places.get(tag);
    }

    /** The keys that a row must have. */
    public List<String> columns() {
        return inputs.stream().map(InputColumn::name).toList();
    }

    /** The tags of a text, for a model that reads nothing else. A text that is null or empty gets none. */
    public List<String> tags(String text) {
        return tags(asRow(text));
    }

    /**
     * The tags of a row, by column name. Null is a missing value, as is a category that training never saw, and other
     * keys are ignored. A list or a vector is a collection or an array.
     */
    public List<String> tags(Map<String, ?> row) {
        return names(predict(read(row)));
    }

    public Answer answer(String text) {
        return answer(asRow(text));
    }

    public Answer answer(Map<String, ?> row) {
        Dataset cells = read(row);
        Predictions said = predict(cells);
        Map<String, Double> scores = new LinkedHashMap<>();
        labels().forEach(name -> scores.put(name, said.score(0, scores.size())));
        return new Answer(
                names(said),
                Collections.unmodifiableMap(scores),
                evidence.baseRatesOnly(cells).get(0));
    }

    private Map<String, String> asRow(String text) {
        if (inputs.size() > 1 || inputs.stream().anyMatch(input -> input.kind() != Kind.TEXT)) {
            throw new InputException("This model reads " + Spelling.some(columns()) + ", so a text alone is not enough."
                    + " Give the row as a map by column name.");
        }
        return inputs.isEmpty()
                ? Map.of()
                : Collections.singletonMap(inputs.get(0).name(), text);
    }

    private Dataset read(Map<String, ?> row) {
        for (InputColumn input : inputs) {
            if (row.get(input.name()) instanceof String text && text.codePointCount(0, text.length()) > LONGEST_TEXT) {
                throw new InputException("'" + input.name() + "' has more than the " + LONGEST_TEXT + " characters that"
                        + " a tagger takes. Give its start, or its parts as rows.");
            }
        }
        MemoryTable table = new MemoryTable("The row", 1);
        row.forEach((name, cell) -> table.addTexts(name, new String[] {spelled(cell)}));
        return alignment.apply(DataFiles.features(table, model.schema(), used, job), job);
    }

    /** A cell as a CSV file would hold it. */
    private static String spelled(Object cell) {
        if (cell == null || cell instanceof Number number && Double.isNaN(number.doubleValue())) {
            return "";
        }
        return cell instanceof Collection<?> || cell.getClass().isArray()
                ? JSON.valueToTree(cell).toString()
                : cell.toString();
    }

    private Predictions predict(Dataset row) {
        if (!takesTurns) {
            return stream.apply(row);
        }
        synchronized (stream) {
            return stream.apply(row);
        }
    }

    private List<String> names(Predictions said) {
        return IntStream.of(said.predicted(0))
                .mapToObj(model.schema().labels()::name)
                .toList();
    }
}
