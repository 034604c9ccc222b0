package mlfs.evaluation.page;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import mlfs.evaluation.page.LabelFindings.Mistake;

/**
 * The rows most likely mislabelled: those where a model that never saw the row disagrees most with its labels.
 *
 * @param lacking labels that a row seems to have, but was not given
 * @param surplus labels that a row was given, but seems not to have
 */
record Suspects(List<Mistake> lacking, List<Mistake> surplus) {
    private static final int ROWS_SHOWN = 25;

    static Suspects of(List<LabelFindings> findings) {
        Map<Integer, Double> usual =
                findings.stream().collect(Collectors.toMap(LabelFindings::label, LabelFindings::usualConfidence));
        // A low confidence says little about a label that the model never finds, so it counts against the usual one.
        return new Suspects(
                first(findings.stream().map(LabelFindings::falseAlarms), Mistake::confidence),
                first(
                        findings.stream()
                                .filter(label -> label.usualConfidence() >= 0.5)
                                .map(LabelFindings::misses),
                        miss -> usual.get(miss.label()) - miss.confidence()));
    }

    private static List<Mistake> first(Stream<List<Mistake>> byLabel, ToDoubleFunction<Mistake> suspicion) {
        return byLabel.flatMap(List::stream)
                .sorted(Comparator.comparingDouble(suspicion).reversed())
                .limit(ROWS_SHOWN)
                .toList();
    }

    Html section(MistakeTables tables) {
        return Html.of("""
                <section id="mislabelled">
                <h2>Rows most likely mislabelled</h2>
                <p class=note>Each row was predicted by a model that had not seen it. Check these first.</p>
                <h4>The label seems to be missing</h4>%s
                <h4>The label seems not to belong</h4>%s
                </section>
                """, tables.of(lacking, true), tables.of(surplus, true));
    }
}
