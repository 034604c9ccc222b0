package mlfs.cli;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import mlfs.common.InputException;
import mlfs.common.Job;
import mlfs.common.Option;
import mlfs.common.Options;
import mlfs.data.Drift;
import mlfs.data.Hierarchy;
import mlfs.io.Csv;
import mlfs.io.DataFiles;
import mlfs.io.PredictionTable;
import mlfs.io.ReadOptions;
import mlfs.io.source.Wording;
import mlfs.learning.Evidence;
import mlfs.learning.Explainer;
import mlfs.learning.Model;
import mlfs.learning.PredictionStream;
import mlfs.learning.Predictions;
import mlfs.options.StoredOptions;

/** Turns files of rows into the lines that were asked for. */
final class PredictionLines {
    private static final Option<Boolean> PROBABILITIES =
            Option.flag("probabilities", "Print each label's probability instead of 0 and 1.");
    private static final Option<Boolean> CALIBRATED = Option.flag("calibrated", "The same as --probabilities.");
    private static final Option<Boolean> CONFIDENCES =
            Option.flag("confidences", "Print instead a number that is 0.5 at the label's threshold.");
    private static final Option<Boolean> TAGS =
            Option.flag("tags", "Print one column of label names, separated by semicolons.");
    private static final Option<Integer> TOP =
            Option.integer("top", "N", null, 1, "Print each row's N likeliest labels with their probabilities.");
    private static final Option<Boolean> EXPLAIN = Option.flag(
            "explain", "Add what counts for and against each predicted label, its base rate and its threshold.");
    private static final Option<Boolean> NAMES =
            Option.flag("names", "Print each label's name from the model's vocabulary in place of its tag.");
    private static final Option<Boolean> MOST_SPECIFIC =
            Option.flag("most-specific", "In a hierarchy, leave out the labels that lie above another of the row's.");

    static final List<Option<?>> OPTIONS =
            List.of(PROBABILITIES, CALIBRATED, CONFIDENCES, TAGS, TOP, EXPLAIN, NAMES, MOST_SPECIFIC);

    private static final String BASE_RATES = "base_rates";
    private static final String THRESHOLDS = "thresholds";
    private static final String BASE_RATES_ONLY = "base_rates_only";
    private static final int MANY_COLUMNS = 1000;
    private static final int MOST_CONTRIBUTIONS_IN_A_CELL = 8;
    private static final ObjectMapper JSON = new ObjectMapper();

    private final Model model;
    private final Options options;
    private final boolean json;
    private final Job job;
    private final PredictionTable table;
    private final PredictionStream stream;

    /** The header waits for the first rows, so that a file that cannot be used prints nothing. */
    private final StringBuilder pending;

    /** The rows that got labels from the base rates alone. */
    private long guessed;

    PredictionLines(Model model, Options options, boolean json, Job job) {
        this.model = model;
        this.options = options;
        this.json = json;
        this.job = job;

        int top = options.has(TOP) ? options.get(TOP) : 0;
        Hierarchy labels = model.schema().labels();
        if (options.get(MOST_SPECIFIC) && top == 0 && cells(options) == PredictionTable.Cells.PROBABILITIES && !json) {
            throw new InputException(
                    MOST_SPECIFIC + " shortens a list of labels, but each label has a column here. Add " + TAGS + " or "
                            + TOP + " N.");
        }
        if (options.get(NAMES) && labels.vocabulary().isEmpty()) {
            job.notice("The model knows its labels only by their tags. To give it names, train it with "
                    + ReadOptions.VOCABULARY + " FILE.");
        }
        table = new PredictionTable(
                options.get(NAMES) ? labels.named() : labels,
                options.get(ReadOptions.ID),
                cells(options),
                top,
                numbers(model, options));
        stream = (options.get(CONFIDENCES) ? model.stream(job).withConfidences() : model.stream(job)).recycling();
        List<String> header = table.header();
        if (options.get(EXPLAIN)) {
            header.addAll(List.of("explanation", "contributions", BASE_RATES, THRESHOLDS, BASE_RATES_ONLY));
        }
        if (!json && top == 0 && header.size() > MANY_COLUMNS) {
            job.notice("Each line has " + header.size() + " columns. --tags or --top N gives only the labels that"
                    + " matter for the row.");
        }
        pending = new StringBuilder(json ? "" : Csv.line(header));
    }

    private static PredictionTable.Numbers numbers(Model model, Options options) {
        boolean probabilities = options.get(PROBABILITIES) || options.get(CALIBRATED);
        if (probabilities && options.get(CONFIDENCES)) {
            throw new InputException("--confidences cannot go with --probabilities. Give one of the two.");
        }
        if (probabilities) {
            model.requireProbabilities("--confidences");
        }
        if (options.get(CONFIDENCES)) {
            return PredictionTable.Numbers.CONFIDENCE;
        }
        return model.scores().areProbabilities() ? PredictionTable.Numbers.PROBABILITY : PredictionTable.Numbers.SCORE;
    }

    private static PredictionTable.Cells cells(Options options) {
        boolean numbers = options.get(PROBABILITIES) || options.get(CALIBRATED) || options.get(CONFIDENCES);
        return PredictionTable.Cells.of(options.get(TAGS), numbers);
    }

    void write(List<Path> files, Supplier<Writer> out) {
        Options stored = StoredOptions.of(model);
        // Said of this very file, it settles that the first line is a row.
        Options reading = (options.has(ReadOptions.NO_HEADER) ? stored.withText(ReadOptions.SKIP_ROWS, "0") : stored)
                .with(options);
        Evidence evidence = new Evidence(model);
        Drift drift = new Drift(model.provenance().profile(), model.schema());
        DataFiles.streamUnlabelled(files, reading, model.schema(), model.usedFeatures(), job, rows -> {
            Explainer explainer = options.get(EXPLAIN) ? new Explainer(model, rows, job) : null;
            BitSet bare = evidence.baseRatesOnly(rows);
            drift.add(rows);
            stream.forEachBatch(rows, (all, first) -> {
                Predictions batch = options.get(MOST_SPECIFIC) ? all.mostSpecific(table.labels()) : all;
                for (int row = 0; row < batch.rowCount(); row++) {
                    String id = table.idOf(rows, first + row);
                    pending.append(line(id, batch, row, bare.get(first + row), explainer, first + row));
                    guessed += bare.get(first + row) && batch.predicted(row).length > 0 ? 1 : 0;
                }
                send(out.get());
            });
        });
        send(out.get());
        drift.notice(job);
        if (guessed > 0 && !json && !options.get(EXPLAIN)) {
            job.notice(
                    "The labels of " + Wording.count(guessed, "row") + " rest on base rates alone, for want of any of"
                            + " the model's features. --explain and --format json mark such rows.");
        }
    }

    private void send(Writer out) {
        try {
            out.append(pending).flush();
            pending.setLength(0);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The explainer, if there is one, knows the batch's {@code row} as {@code inChunk}. */
    private String line(String id, Predictions batch, int row, boolean bare, Explainer explainer, int inChunk) {
        int[] labels = explainer == null ? null : table.listed(batch, row);
        Map<String, Explainer.Explanation> explained =
                explainer == null ? null : shown(labels, explainer.explain(inChunk, labels));
        if (json) {
            Map<String, Object> object = table.object(id, batch, row);
            if (explainer != null) {
                object.put("explanation", byLabel(explained, Explainer.Explanation::contributions));
                object.put(BASE_RATES, byLabel(explained, Explainer.Explanation::baseRate));
                object.put(THRESHOLDS, byLabel(explained, Explainer.Explanation::threshold));
            }
            if (bare) {
                object.put(BASE_RATES_ONLY, true);
            }
            return JSON.valueToTree(object) + "\n";
        }
        List<Object> line = table.line(id, batch, row);
        if (explainer != null) {
            line.add(Explainer.describe(explained));
            line.add(explained.entrySet().stream()
                    .map(label ->
                            label.getKey() + " (" + signed(label.getValue().contributions()) + ")")
                    .collect(Collectors.joining("; ")));
            line.add(shares(byLabel(explained, Explainer.Explanation::baseRate)));
            line.add(shares(byLabel(explained, Explainer.Explanation::threshold)));
            line.add(bare ? 1 : 0);
        }
        return Csv.line(line);
    }

    /** What is known of some labels by their tags, under the names that the table shows. */
    private <T> Map<String, T> shown(int[] labels, Map<String, T> byTag) {
        Map<String, T> shown = new LinkedHashMap<>();
        for (int label : labels) {
            shown.put(
                    table.labels().name(label),
                    byTag.get(model.schema().labels().name(label)));
        }
        return shown;
    }

    private static <T> Map<String, T> byLabel(
            Map<String, Explainer.Explanation> explained, Function<Explainer.Explanation, T> part) {
        Map<String, T> parts = new LinkedHashMap<>();
        explained.forEach((label, own) -> parts.put(label, part.apply(own)));
        return parts;
    }

    /** As in {@code honey +2.10, lemon -0.35}. */
    private static String signed(Map<String, Double> contributions) {
        return formatted(contributions, "%s %+.2f")
                .limit(MOST_CONTRIBUTIONS_IN_A_CELL)
                .collect(Collectors.joining(", "));
    }

    /** As in {@code sweet 0.120; sour 0.031}. */
    private static String shares(Map<String, Double> byLabel) {
        return formatted(byLabel, "%s %.3f").collect(Collectors.joining("; "));
    }

    private static Stream<String> formatted(Map<String, Double> numbers, String format) {
        return numbers.entrySet().stream()
                .filter(entry -> entry.getValue() != null)
                .map(entry -> String.format(Locale.ROOT, format, entry.getKey(), entry.getValue()));
    }
}
