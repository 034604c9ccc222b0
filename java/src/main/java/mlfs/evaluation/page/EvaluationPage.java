package mlfs.evaluation.page;

import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import mlfs.common.Job;
import mlfs.common.Option;
import mlfs.common.Options;
import mlfs.common.Order;
import mlfs.data.Dataset;
import mlfs.evaluation.Evaluation;
import mlfs.evaluation.Leaning;
import mlfs.evaluation.ResultTables;
import mlfs.evaluation.SelectionReport;
import mlfs.evaluation.Summary;
import mlfs.evaluation.TestedBatch;
import mlfs.evaluation.measure.Measure;
import mlfs.evaluation.measure.Measures;
import mlfs.evaluation.page.LabelFindings.Mistake;
import mlfs.evaluation.page.LabelFindings.Point;
import mlfs.evaluation.review.SuspectLabels;
import mlfs.io.FileKind;
import mlfs.io.WholeFile;
import mlfs.learning.Model;
import mlfs.options.LearnOptions;
import mlfs.options.SelectOptions;
import mlfs.options.StoredOptions;

/** Listens to an evaluation, and then writes one HTML file about it, which loads nothing and runs no script. */
public final class EvaluationPage implements Consumer<TestedBatch> {
    public static final FileKind KIND = FileKind.marked("an evaluation's page", "<title>Evaluation on ");

    private static final int MOST_LABELS = 200;
    private static final int MISTAKES_SHOWN = 5;
    private static final int FEATURES_SHOWN = 15;

    private final Dataset rows;
    private final List<LabelFindings> findings;
    private final SuspectLabels suspectLabels;
    private Model model;

    /** Takes the rows that will be predicted. */
    public EvaluationPage(Dataset rows) {
        this.rows = rows;
        suspectLabels = new SuspectLabels(rows);
        double[] sizes = rows.labels().stream()
                .mapToDouble(label -> label.presentRows().length)
                .toArray();
        findings = IntStream.of(Order.highest(sizes, MOST_LABELS))
                .mapToObj(label -> new LabelFindings(label, rows.labels().get(label)))
                .toList();
    }

    @Override
    public void accept(TestedBatch batch) {
        model = model == null ? batch.model() : model;
        findings.forEach(label -> label.add(batch));
        suspectLabels.accept(batch);
    }

    public void save(Path file, Evaluation evaluation, Job job) {
        byte[] page = page(evaluation, job).markup().getBytes(StandardCharsets.UTF_8);
        WholeFile.write(file, KIND, out -> out.write(page));
    }

    private Html page(Evaluation evaluation, Job job) {
        boolean crossValidated = evaluation.folds().size() > 1;
        Suspects suspects = Suspects.of(crossValidated ? suspectLabels.suspects() : List.of());
        List<Mistake> shown = Stream.concat(
                        Stream.of(suspects.lacking(), suspects.surplus()),
                        findings.stream()
                                .flatMap(label -> Stream.of(worst(label.falseAlarms()), worst(label.misses()))))
                .flatMap(List::stream)
                .toList();
        Options reading = StoredOptions.of(model).with(evaluation.options());
        Quotes quotes = new Quotes(rows, reading, StoredOptions.forbadeWords(model));
        MistakeTables tables = new MistakeTables(rows, reading, quotes, shown, job);
        return Html.of(
                Html.template("page.html"),
                rows.name(),
                new Html(Html.template("page.css")),
                rows.name(),
                quotes.warning(),
                String.join(" ", StoredOptions.of(model).only(trainingOptions()).arguments()),
                String.join(" ", ResultTables.remarks(evaluation)),
                measures(evaluation, crossValidated),
                findings.size() < rows.labelCount()
                        ? "These are the " + findings.size() + " commonest of " + rows.labelCount() + " labels."
                        : "The commonest labels come first.",
                overview(evaluation),
                crossValidated ? suspects.section(tables) : "",
                crossValidated ? " The features are those of the first fold's model." : "",
                findings.stream().map(label -> section(label, tables)).toList());
    }

    private static List<Option<?>> trainingOptions() {
        return Stream.concat(SelectOptions.ALL.stream(), LearnOptions.ALL.stream())
                .toList();
    }

    private static List<Mistake> worst(List<Mistake> mistakes) {
        return mistakes.stream().limit(MISTAKES_SHOWN).toList();
    }

    private Html measures(Evaluation evaluation, boolean crossValidated) {
        Map<String, Summary> summaries = evaluation.measures();
        List<String> header = crossValidated
                ? List.of("Measure", "Better", "Mean", "Deviation")
                : List.of("Measure", "Better", "Value");
        List<List<?>> lines = new ArrayList<>();
        for (Measure measure : Measures.of(rows.hierarchy())) {
            Summary summary = summaries.get(measure.name());
            lines.add(List.of(
                            measure.title(),
                            measure.higherIsBetter() ? "higher" : "lower",
                            summary.mean(),
                            summary.std())
                    .subList(0, header.size()));
        }
        return Html.table(header, lines);
    }

    private Html overview(Evaluation evaluation) {
        List<List<?>> all = ResultTables.perLabel(evaluation, rows.hierarchy());
        List<List<?>> lines = new ArrayList<>();
        for (LabelFindings own : findings) {
            List<Object> line = new ArrayList<>(all.get(own.label()));
            line.set(0, Html.of("<a href=\"#label-%s\">%s</a>", own.label(), line.get(0)));
            lines.add(line);
        }
        return Html.table(ResultTables.PER_LABEL, lines);
    }

    private Html section(LabelFindings own, MistakeTables tables) {
        int label = own.label();
        String name = rows.hierarchy().name(label);
        List<Point> curve = own.curve();
        Point chosen = new Point((double) own.hits() / own.actual(), (double) own.hits() / own.predicted());
        return Html.of(
                """
                <section id="label-%s">
                <h3>%s</h3>
                <div class=side>%s<div><p>True: %s. Predicted: %s. Both: %s.</p>%s</div></div>
                <h4>Worst false alarms</h4>%s
                <h4>Worst misses</h4>%s
                </section>
                """,
                label,
                name,
                curve.isEmpty() ? "" : CurvePicture.of(name, curve, chosen),
                own.actual(),
                own.predicted(),
                own.hits(),
                features(label),
                tables.of(worst(own.falseAlarms()), false),
                tables.of(worst(own.misses()), false));
    }

    /** In the model's own order, which is by how much they tell; a weight's size also depends on a feature's scale. */
    private List<Html> features(int label) {
        Map<String, List<Html>> groups = new LinkedHashMap<>();
        List.of("For", "Against", "Features").forEach(heading -> groups.put(heading, new ArrayList<>()));
        for (SelectionReport.Scored one : SelectionReport.label(model, label).features()) {
            String heading = one.direction() == null ? "Features" : one.direction() == Leaning.FOR ? "For" : "Against";
            if (groups.get(heading).size() < FEATURES_SHOWN) {
                groups.get(heading)
                        .add(MistakeTables.signed(
                                one.shape() == null
                                        ? one.term()
                                        : one.described().toString(),
                                one.weight()));
            }
        }
        return groups.entrySet().stream()
                .filter(group -> !group.getValue().isEmpty())
                .map(group -> Html.of("<h4>%s</h4><p>%s</p>\n", group.getKey(), group.getValue()))
                .toList();
    }
}
