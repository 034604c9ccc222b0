package mlfs.evaluation.page;

import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import mlfs.common.Job;
import mlfs.common.Options;
import mlfs.common.Spelling;
import mlfs.data.Dataset;
import mlfs.data.SparseRows;
import mlfs.evaluation.page.LabelFindings.Mistake;
import mlfs.io.ReadOptions;
import mlfs.learning.Explainer;
import mlfs.learning.Model;

/** Shows wrong answers: which row, what it says, and the features that led the model astray. */
final class MistakeTables {
    private static final int NAMES_SHOWN = 4;

    private final Dataset rows;
    private final String id;
    private final Quotes quotes;
    private final SparseRows truth;
    private final Map<Mistake, List<Explainer.Reason>> reasons = new IdentityHashMap<>();

    /** Explains all the mistakes that will be shown at once, since each model has to read their rows. */
    MistakeTables(Dataset rows, Options reading, Quotes quotes, List<Mistake> shown, Job job) {
        this.rows = rows;
        id = rows.asides().containsKey(reading.get(ReadOptions.ID)) ? reading.get(ReadOptions.ID) : null;
        this.quotes = quotes;
        truth = SparseRows.of(rows.labels(), rows.rowCount());
        Map<Model, List<Mistake>> byModel = shown.stream()
                .collect(Collectors.groupingBy(Mistake::model, IdentityHashMap::new, Collectors.toList()));
        byModel.forEach((model, own) -> {
            int[] places =
                    own.stream().mapToInt(Mistake::row).sorted().distinct().toArray();
            Explainer explainer = new Explainer(model, rows.rows(places), job);
            own.forEach(mistake -> reasons.put(
                    mistake, explainer.reasons(Arrays.binarySearch(places, mistake.row()), mistake.label())));
        });
    }

    /** With {@code mixed}, the mistakes are of several labels, which a column names. */
    Html of(List<Mistake> mistakes, boolean mixed) {
        if (mistakes.isEmpty()) {
            return new Html("<p class=note>None.</p>\n");
        }
        Map<String, Function<Mistake, Object>> columns = new LinkedHashMap<>();
        if (id == null) {
            columns.put("Row", mistake -> mistake.row() + 1);
        } else {
            columns.put("Row", mistake -> quotes.masked(rows.asides().get(id).get(mistake.row())));
        }
        if (mixed) {
            columns.put(
                    "Label", mistake -> Html.of("<b>%s</b>", rows.hierarchy().name(mistake.label())));
        }
        columns.put("Confidence", Mistake::confidence);
        if (quotes.hasText()) {
            columns.put("Text", mistake -> quotes.of(mistake.row()));
        }
        columns.put("Its labels", mistake -> labelsOf(mistake.row()));
        columns.put("Features that count", this::reasonsFor);
        return Html.table(
                List.copyOf(columns.keySet()),
                mistakes.stream()
                        .<List<?>>map(mistake -> columns.values().stream()
                                .map(column -> column.apply(mistake))
                                .toList())
                        .toList());
    }

    private String labelsOf(int row) {
        return Spelling.some(IntStream.range(truth.starts()[row], truth.starts()[row + 1])
                .filter(entry -> !Double.isNaN(truth.value(entry)))
                .mapToObj(entry -> rows.hierarchy().name(truth.columns()[entry]))
                .toList());
    }

    private List<Html> reasonsFor(Mistake mistake) {
        return reasons.get(mistake).stream()
                .limit(NAMES_SHOWN)
                .map(reason -> signed(reason.feature(), reason.contribution()))
                .toList();
    }

    /** A feature with a signed number, if it has one. A name in Arabic or Hebrew must not turn the number around. */
    static Html signed(String feature, double number) {
        if (Double.isNaN(number)) {
            return Html.of("<span class=feature>%s</span> ", feature);
        }
        return Html.of(
                "<span class=\"feature %s\"><bdi>%s</bdi> <b>%s</b></span> ",
                number < 0 ? "against" : "for", feature, String.format(Locale.ROOT, "%+.3g", number));
    }
}
