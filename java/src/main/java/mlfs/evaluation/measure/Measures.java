package mlfs.evaluation.measure;

import java.util.List;
import java.util.Map;
import mlfs.data.Hierarchy;

/** The one list of measures. Every front end, study and report offers what stands here. */
public final class Measures {
    /** In the order that output shows them. */
    public static final List<Measure> ALL = List.of(
            SetMeasures.MICRO_PRECISION,
            SetMeasures.MICRO_RECALL,
            SetMeasures.MICRO_F1,
            SetMeasures.MACRO_PRECISION,
            SetMeasures.MACRO_RECALL,
            SetMeasures.MACRO_F1,
            SetMeasures.MACRO_F1_HARMONIC,
            SetMeasures.HAMMING_LOSS,
            SetMeasures.SUBSET_ACCURACY,
            SetMeasures.EXAMPLE_F1,
            RankingMeasures.RANKING_LOSS,
            RankingMeasures.AVERAGE_PRECISION,
            RankingMeasures.ONE_ERROR,
            RankingMeasures.COVERAGE,
            CurveMeasures.MICRO_AUC,
            CurveMeasures.MACRO_AUC,
            CurveMeasures.MICRO_AUPRC,
            RankingMeasures.precisionAt(1),
            RankingMeasures.precisionAt(3),
            RankingMeasures.precisionAt(5),
            RankingMeasures.ndcgAt(3),
            RankingMeasures.ndcgAt(5),
            HierarchyMeasures.F1,
            HierarchyMeasures.LOSS);

    private Measures() {}

    /** By name, the measures that this rule takes from the counts of all folds, and not as a mean over the folds. */
    public static Map<String, Double> pooled(LabelCounts counts, EmptyLabels rule) {
        return rule == EmptyLabels.SKIP ? SetMeasures.macroAverages(counts, rule) : Map.of();
    }

    /** Those that apply to these labels. */
    public static List<Measure> of(Hierarchy labels) {
        boolean flat = labels.isFlat();
        return ALL.stream()
                .filter(measure -> !(flat && measure.needsHierarchy()))
                .toList();
    }
}
