package mlfs.evaluation.page;

import java.util.List;
import mlfs.evaluation.page.LabelFindings.Mistake;
import mlfs.evaluation.review.SuspectLabels;

/**
 * The rows most likely mislabelled: those where a model that never saw the row disagrees most with its labels.
 *
 * @param lacking labels that a row seems to have, but was not given
 * @param surplus labels that a row was given, but seems not to have
 */
record Suspects(List<Mistake> lacking, List<Mistake> surplus) {
    private static final int ROWS_SHOWN = 25;

    static Suspects of(List<SuspectLabels.Suspect> all) {
        return new Suspects(first(all, false), first(all, true));
    }

    private static List<Mistake> first(List<SuspectLabels.Suspect> all, boolean given) {
        return all.stream()
                .filter(suspect -> suspect.given() == given)
                .limit(ROWS_SHOWN)
                .map(suspect -> new Mistake(suspect.row(), suspect.label(), suspect.score(), suspect.model()))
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
