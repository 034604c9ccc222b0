package mlfs.evaluation.measure;

import static mlfs.evaluation.measure.Measure.Direction.HIGHER;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import mlfs.data.Column;
import mlfs.data.Hierarchy;
import mlfs.data.RowSets;
import mlfs.learning.Predictions;

/**
 * Areas under curves, exact without keeping all confidences. They take two looks at the rows: the first keeps the
 * confidences of the true cells, and the second counts the other cells against those.
 */
final class CurveMeasures implements Tally {
    static final Function<Hierarchy, CurveMeasures> CURVES = CurveMeasures::new;

    static final Measure MICRO_AUC = pooled("micro_auc", "Micro AUC", ScoreCurve::areaUnderRoc);
    static final Measure MICRO_AUPRC = pooled("micro_auprc", "Micro AUPRC", ScoreCurve::averagePrecision);
    static final Measure MACRO_AUC =
            Measure.of("macro_auc", "Macro AUC", HIGHER, CURVES, (curves, rule) -> curves.macroAuc());

    private final DoubleStream.Builder[] positives;

    // A curve is null where there is no positive.
    private final ScoreCurve[] byLabel;
    private ScoreCurve pooled;

    private CurveMeasures(Hierarchy labels) {
        positives = new DoubleStream.Builder[labels.size()];
        Arrays.setAll(positives, label -> DoubleStream.builder());
        byLabel = new ScoreCurve[labels.size()];
    }

    private static Measure pooled(String name, String title, ToDoubleFunction<ScoreCurve> area) {
        return Measure.of(
                name,
                title,
                HIGHER,
                CURVES,
                (curves, rule) -> curves.pooled == null ? Double.NaN : area.applyAsDouble(curves.pooled));
    }

    @Override
    public void add(TestRow row) {
        for (int label : row.trueLabels()) {
            positives[label].add(row.confidence(label));
        }
    }

    void endFirstLook() {
        List<double[]> scores =
                Stream.of(positives).map(own -> own.build().toArray()).toList();
        Arrays.setAll(byLabel, label -> curve(scores.get(label)));
        pooled = curve(scores.stream().flatMapToDouble(DoubleStream::of).toArray());
    }

    private static ScoreCurve curve(double[] ofPositives) {
        return ofPositives.length == 0 ? null : new ScoreCurve(ofPositives);
    }

    /** The second look. A label's column lists its true and its unknown rows, and all others are negatives. */
    void addNegatives(List<Column> truth, int firstRow, Predictions batch) {
        for (int label = 0; pooled != null && label < byLabel.length; label++) {
            int[] listed = truth.get(label).rows();
            int entry = RowSets.seek(listed, 0, firstRow);
            // Most rows have none of a rare label's features, and so share a confidence, which is looked up once.
            double common = Double.NaN;
            double previous = Double.NaN;
            int commonCount = 0;
            for (int row = 0; row < batch.rowCount(); row++) {
                double score = batch.confidence(row, label);
                if (entry < listed.length && listed[entry] == firstRow + row) {
                    entry++;
                } else if (score == common) {
                    commonCount++;
                } else if (score == previous) {
                    count(label, common, commonCount);
                    common = score;
                    commonCount = 1;
                } else {
                    count(label, score, 1);
                    previous = score;
                }
            }
            count(label, common, commonCount);
        }
    }

    private void count(int label, double score, int cells) {
        pooled.addNegatives(score, cells);
        if (byLabel[label] != null) {
            byLabel[label].addNegatives(score, cells);
        }
    }

    /** Over the labels that have both classes in the rows. */
    private double macroAuc() {
        return Stream.of(byLabel)
                .filter(Objects::nonNull)
                .mapToDouble(ScoreCurve::areaUnderRoc)
                .filter(area -> !Double.isNaN(area))
                .average()
                .orElse(Double.NaN);
    }
}
