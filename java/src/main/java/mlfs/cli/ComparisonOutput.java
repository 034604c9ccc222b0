package mlfs.cli;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import mlfs.evaluation.review.ReviewTable;
import mlfs.evaluation.update.ModelComparison;
import mlfs.io.source.Wording;

/** Prints a comparison of two models in each format. */
final class ComparisonOutput {
    private static final List<String> MEASURES = List.of("measure", "old", "new", "difference", "low", "high");
    private static final List<String> LABELS = List.of("label", "rows", "old", "new", "difference");
    private static final int MOST_SHOWN = 5;
    private static final int CHARACTERS_QUOTED = 50;

    private ComparisonOutput() {}

    static void print(ModelComparison comparison, ReviewTable changed, boolean perLabel, Output output) {
        List<List<?>> measures = comparison.measures().stream()
                .<List<?>>map(one ->
                        List.of(one.measure(), one.before(), one.after(), one.difference(), one.low(), one.high()))
                .toList();
        if (output.format() == Output.Format.JSON) {
            Map<String, Object> json = new LinkedHashMap<>();
            json.put("rows", comparison.rows());
            json.put("verdict", comparison.verdict());
            json.put("measures", Output.objects(MEASURES, measures));
            json.put("labels", Output.objects(LABELS, rows(comparison.labels().stream())));
            json.put("changed_rows", Output.objects(changed.header(), List.copyOf(changed.rows())));
            output.json(json);
        } else if (output.format() == Output.Format.CSV) {
            output.rows(perLabel ? LABELS : MEASURES, perLabel ? rows(comparison.labels().stream()) : measures);
        } else {
            output.rows(MEASURES, measures);
            printLabels(comparison.labels(), perLabel, output);
            printRows(comparison, changed, output);
            output.say("");
            output.say(comparison.verdict());
        }
    }

    private static List<List<?>> rows(Stream<ModelComparison.LabelChange> labels) {
        return labels.<List<?>>map(one -> List.of(one.label(), one.rows(), one.before(), one.after(), one.difference()))
                .toList();
    }

    private static void printLabels(List<ModelComparison.LabelChange> labels, boolean all, Output output) {
        for (int sign : all ? new int[] {1, 0, -1} : new int[] {1, -1}) {
            List<ModelComparison.LabelChange> own = labels.stream()
                    .filter(one -> Math.signum(one.difference()) == sign)
                    .sorted(Comparator.comparingDouble(one -> -sign * one.difference()))
                    .toList();
            if (!own.isEmpty()) {
                output.say("");
                output.say("F " + List.of("falls", "stays", "rises").get(sign + 1) + " for "
                        + Wording.count(own.size(), "label")
                        + (all || own.size() <= MOST_SHOWN ? ":" : ". --per-label shows all."));
                output.rows(LABELS, rows(own.stream().limit(all ? own.size() : MOST_SHOWN)));
            }
        }
    }

    private static void printRows(ModelComparison comparison, ReviewTable changed, Output output) {
        if (changed.rows().isEmpty()) {
            return;
        }
        output.say("");
        output.say("The tags change in " + changed.rows().size() + " of " + comparison.rows() + " rows: "
                + comparison.changed().stream().filter(row -> row.gain() > 0).count() + " for the better, and "
                + comparison.changed().stream().filter(row -> row.gain() < 0).count() + " for the worse"
                + (changed.rows().size() > MOST_SHOWN ? ". --predictions FILE writes all; these lose most:" : ":"));
        output.rows(
                changed.header(),
                changed.rows().stream()
                        .limit(MOST_SHOWN)
                        .<List<?>>map(
                                row -> row.stream().map(ComparisonOutput::brief).toList())
                        .toList());
    }

    private static Object brief(Object cell) {
        if (cell instanceof List<?> tags) {
            return tags.stream().map(Object::toString).collect(Collectors.joining(";"));
        }
        if (!(cell instanceof String text)) {
            return cell;
        }
        String line = text.replaceAll("[\\s\\p{Cc}]+", " ");
        return line.codePointCount(0, line.length()) > CHARACTERS_QUOTED
                ? line.substring(0, line.offsetByCodePoints(0, CHARACTERS_QUOTED)) + "..."
                : line;
    }
}
