package mlfs.evaluation.measure;

import static mlfs.evaluation.measure.Measure.Direction.HIGHER;
import static mlfs.evaluation.measure.Measure.Direction.LOWER;

import java.util.Map;
import java.util.function.Function;
import java.util.function.IntToDoubleFunction;
import java.util.function.ToDoubleBiFunction;
import java.util.stream.IntStream;
import mlfs.data.Hierarchy;

/** Measures of the predicted sets of labels. */
final class SetMeasures {
    static final Function<Hierarchy, LabelCounter> COUNTS = LabelCounter::new;

    static final Measure MICRO_PRECISION =
            counted("micro_precision", "Micro precision", (counts, rule) -> counts.micro()
                    .precision(0, rule));
    static final Measure MICRO_RECALL = counted(
            "micro_recall", "Micro recall", (counts, rule) -> counts.micro().recall(0, rule));
    static final Measure MICRO_F1 =
            counted("micro_f1", "Micro F1", (counts, rule) -> counts.micro().f1(0, rule));
    static final Measure MACRO_PRECISION = counted("macro_precision", "Macro precision", SetMeasures::macroPrecision);
    static final Measure MACRO_RECALL = counted("macro_recall", "Macro recall", SetMeasures::macroRecall);
    static final Measure MACRO_F1 = counted("macro_f1", "Macro F1", SetMeasures::macroF1);
    static final Measure MACRO_F1_HARMONIC = counted("macro_f1_harmonic", "Harmonic macro F1", SetMeasures::harmonic);
    static final Measure HAMMING_LOSS = Measure.of(
            "hamming_loss", "Hamming loss", LOWER, COUNTS, (counter, rule) -> wrongShare(counter.withUnknownTags()));
    static final Measure SUBSET_ACCURACY =
            Measure.meanOverRows("subset_accuracy", "Subset accuracy", HIGHER, row -> errors(row) == 0 ? 1 : 0);
    static final Measure EXAMPLE_F1 = Measure.meanOverRows("example_f1", "Example F1", HIGHER, SetMeasures::rowF1);

    private SetMeasures() {}

    private static Measure counted(String name, String title, ToDoubleBiFunction<LabelCounts, EmptyLabels> value) {
        return Measure.of(
                name, title, HIGHER, COUNTS, (counter, rule) -> value.applyAsDouble(counter.withUnknownTags(), rule));
    }

    static Map<String, Double> macroAverages(LabelCounts counts, EmptyLabels rule) {
        return Map.of(
                MACRO_PRECISION.name(), macroPrecision(counts, rule),
                MACRO_RECALL.name(), macroRecall(counts, rule),
                MACRO_F1.name(), macroF1(counts, rule),
                MACRO_F1_HARMONIC.name(), harmonic(counts, rule));
    }

    private static double macroF1(LabelCounts counts, EmptyLabels rule) {
        return macro(counts, label -> counts.f1(label, rule));
    }

    private static double macroPrecision(LabelCounts counts, EmptyLabels rule) {
        return macro(counts, label -> counts.precision(label, rule));
    }

    private static double macroRecall(LabelCounts counts, EmptyLabels rule) {
        return macro(counts, label -> counts.recall(label, rule));
    }

    /** The paper's equation 2. */
    private static double harmonic(LabelCounts counts, EmptyLabels rule) {
        double precision = macroPrecision(counts, rule);
        double recall = macroRecall(counts, rule);
        return precision + recall == 0 ? 0 : 2 * precision * recall / (precision + recall);
    }

    private static double macro(LabelCounts counts, IntToDoubleFunction byLabel) {
        return IntStream.range(0, counts.tp().length)
                .mapToDouble(byLabel)
                .filter(value -> !Double.isNaN(value))
                .average()
                .orElse(Double.NaN);
    }

    private static double wrongShare(LabelCounts counts) {
        LabelCounts all = counts.micro();
        double errors = all.fp()[0] + all.fn()[0];
        return errors / (errors + all.tp()[0] + all.tn()[0]);
    }

    private static int errors(TestRow row) {
        return row.trueLabels().length + row.unknownTags() + row.predictedLabels().length - 2 * row.hits().length;
    }

    private static double rowF1(TestRow row) {
        int hits = row.hits().length;
        return errors(row) == 0 ? 1 : 2.0 * hits / (2 * hits + errors(row));
    }
}
