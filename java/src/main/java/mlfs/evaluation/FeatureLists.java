package mlfs.evaluation;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import mlfs.common.Job;
import mlfs.common.Options;
import mlfs.common.TextTable;
import mlfs.data.Dataset;
import mlfs.evaluation.SelectionReport.Label;
import mlfs.evaluation.SelectionReport.Scored;
import mlfs.options.LearnOptions;
import mlfs.options.PanelOptions;
import mlfs.options.Recipes;
import mlfs.options.SelectOptions;
import mlfs.selection.Scope;

/** What {@code select} finds, as the table and the sentences that every front end shows. */
public record FeatureLists(String data, SelectionReport report, Kind kind, Options options) {
    private static final int MOST_NAMED = 20;
    private static final List<String> COLUMNS = Stream.concat(
                    ResultTables.FEATURES.stream(), Stream.of("certainty", "effect", "stand_ins"))
            .toList();

    /** What the lists rest on. */
    public enum Kind {
        EVIDENCE,
        /** A scorer's ranking for each label. */
        RANKING,
        /** One ranking for all labels. */
        ONE_SET,
        MODEL
    }

    /** A header and its rows. */
    public record Table(List<String> header, List<List<?>> rows) {}

    /** With {@code weights} it fits a model in any case. */
    public static FeatureLists of(Dataset data, Options given, boolean weights, Job job) {
        if (!weights && Recipes.asksForEvidence(given)) {
            return new FeatureLists(data.name(), EvidenceReport.of(data, given, job), Kind.EVIDENCE, given);
        }
        return ranked(data, Recipes.plainUnlessAsked(given), weights, job);
    }

    /** The features that a model of these options keeps. */
    public static FeatureLists ranked(Dataset data, Options options, boolean weights, Job job) {
        boolean trains = weights || Recipes.tunes(options);
        SelectionReport report = SelectionReport.of(data, options, trains, job);
        boolean oneSet = report.scope().equals(Scope.GLOBAL.toString()) && !weights;
        return new FeatureLists(
                data.name(), report, oneSet ? Kind.ONE_SET : trains ? Kind.MODEL : Kind.RANKING, options);
    }

    /** Each label with the features that it gets, which under one set are not its own best. */
    public List<Label> used() {
        return report.labels().stream()
                .map(own -> kind == Kind.ONE_SET
                        ? new Label(own.label(), own.parents(), own.constant(), report.global(), null)
                        : own)
                .toList();
    }

    /** The lines that people read. */
    public List<String> text() {
        List<String> lines = new ArrayList<>();
        for (Table table :
                List.of(readable(), new Table(ResultTables.CHOICES, ResultTables.choices(report.labels())))) {
            if (!table.rows().isEmpty()) {
                lines.addAll(TextTable.lines(table.header(), table.rows()));
                lines.add("");
            }
        }
        if (report.panel() != null) {
            lines.addAll(report.panel().lines());
        }
        lines.addAll(remarks());
        return lines;
    }

    /** For programs. The column {@code filler} is there only if some feature is. */
    public Table table() {
        return table(
                switch (kind) {
                    case EVIDENCE -> List.of("score", "certainty", "effect", "term", "shape", "stand_ins");
                    case MODEL -> List.of("score", "weight", "term", "shape", "filler");
                    default -> List.of("score", "filler");
                },
                false);
    }

    /** For people: a feature's term in its place, and no column that is empty. */
    public Table readable() {
        return table(
                switch (kind) {
                    case EVIDENCE -> List.of("certainty", "effect", "stand_ins", "shape");
                    case MODEL -> List.of("score", "weight", "filler", "shape");
                    case RANKING -> List.of("score", "direction", "filler");
                    case ONE_SET -> List.of("score", "filler");
                },
                true);
    }

    private Table table(List<String> details, boolean readable) {
        List<List<Object>> rows = new ArrayList<>();
        if (kind == Kind.ONE_SET) {
            rows.addAll(rows(readable ? "(all)" : null, report.global(), readable));
        } else {
            report.labels().forEach(label -> rows.addAll(rows(label.label(), label.features(), readable)));
        }
        List<String> header = new ArrayList<>(List.of("label", "rank", "feature"));
        details.stream()
                .filter(name -> name.equals("filler")
                        ? listed().anyMatch(Scored::filler)
                        : !readable || rows.stream().anyMatch(row -> row.get(COLUMNS.indexOf(name)) != null))
                .forEach(header::add);
        int[] places = header.stream().mapToInt(COLUMNS::indexOf).toArray();
        return new Table(
                header,
                rows.stream()
                        .<List<?>>map(
                                row -> Arrays.stream(places).mapToObj(row::get).toList())
                        .toList());
    }

    private static List<List<Object>> rows(String label, List<Scored> features, boolean readable) {
        List<List<Object>> rows = new ArrayList<>();
        for (List<?> cells : ResultTables.features(label, features)) {
            Scored one = features.get(rows.size());
            List<Object> row = new ArrayList<>(cells);
            row.addAll(
                    one.support() == null
                            ? Arrays.asList(null, null, null)
                            : Arrays.asList(
                                    one.support().certainty(), one.support().effect(), standIns(one, readable)));
            if (readable) {
                row.set(COLUMNS.indexOf("feature"), one.shown());
                row.set(COLUMNS.indexOf("filler"), one.filler() ? "filler" : null);
            }
            rows.add(row);
        }
        return rows;
    }

    /** A feature's stand-ins in one cell, or null. */
    public static String standIns(Scored one, boolean withCertainty) {
        String names = one.support().standIns().stream()
                .map(other -> withCertainty
                        ? String.format(Locale.ROOT, "%s (%.2f)", other.feature(), other.certainty())
                        : other.feature())
                .collect(Collectors.joining("; "));
        return names.isEmpty() ? null : names;
    }

    /** What the table leaves unsaid, a sentence a line. */
    public List<String> remarks() {
        List<String> lines = new ArrayList<>();
        if (kind == Kind.EVIDENCE) {
            List<String> silent = report.labels().stream()
                    .filter(label -> !label.signal())
                    .map(Label::label)
                    .toList();
            if (!silent.isEmpty()) {
                lines.add("No signal for " + silent.size() + " of "
                        + report.labels().size() + " labels: "
                        + String.join(", ", silent.subList(0, Math.min(MOST_NAMED, silent.size())))
                        + (silent.size() > MOST_NAMED ? " and others." : "."));
            }
            long listed = listed().map(Scored::feature).distinct().count();
            lines.add("There is evidence for " + listed + " of " + report.features() + " features."
                    + " For a ranking of any length, give -k.");
            if (options.has(PanelOptions.KEEP)) {
                lines.add("All of it holds given " + String.join(", ", options.all(PanelOptions.KEEP)) + ".");
            }
            if (listed > 0) {
                lines.add("certainty: the probability that this very feature matters, given the label's others.");
                lines.add("effect: the change in log odds for one standard deviation of the feature.");
            }
            if (listed().anyMatch(one -> !one.support().standIns().isEmpty())) {
                lines.add("stand_ins: near-copies and others that could take its place, with their own certainty.");
            }
            return lines;
        }
        if (options.has(LearnOptions.BUDGET)) {
            lines.add("At most " + report.k() + " of " + report.features() + " features a label, on average.");
        } else if (kind == Kind.MODEL && report.global().isEmpty()) {
            lines.add("The labels use "
                    + listed().map(Scored::feature).distinct().count() + " of " + report.features() + " features.");
        } else {
            lines.add("k = " + report.k() + " of " + report.features() + " features, by "
                    + options.get(SelectOptions.SCORER) + ".");
        }
        if (listed().anyMatch(Scored::filler)) {
            lines.add("filler: it scores 0, and is listed only to make up k.");
        }
        lines.addAll(ResultTables.overlap(report, options));
        return lines;
    }

    private Stream<Scored> listed() {
        return kind == Kind.ONE_SET
                ? report.global().stream()
                : report.labels().stream().flatMap(label -> label.features().stream());
    }
}
