package mlfs.evaluation.measure;

import static mlfs.evaluation.measure.Measure.Direction.HIGHER;

import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import mlfs.data.Hierarchy;

/**
 * Areas under curves, exact without keeping all scores. They take two looks at the rows: the first keeps the
 * scores of the true cells, and the second counts the other cells against those.
 */
final class CurveMeasures implements Accumulator {
    static final Function<Hierarchy, CurveMeasures> CURVES = CurveMeasures::new;

    static final Measure MICRO_AUC = pooled("micro_auc", "Micro AUC", ScoreCurve::areaUnderRoc);
    static final Measure MICRO_AUPRC = pooled("micro_auprc", "Micro AUPRC", ScoreCurve::averagePrecision);
    static final Measure MACRO_AUC =
            Measure.of("macro_auc", "Macro AUC", HIGHER, CURVES, (curves, rule) -> curves.macroAuc());

    private final DoubleStream.Builder[] positives;

    // A curve is null where there is no positive.
    private final ScoreCurve[] byLabel;
    private ScoreCurve pooled;
    private long trueCells;
    private long unknownTags;

    // Most rows have none of a rare label's features, and so share a score, which is looked up only once.
    private final double[] common;
    private final double[] previous;
    private final int[] repeats;

    private CurveMeasures(Hierarchy labels) {
        positives = new DoubleStream.Builder[labels.size()];
        Arrays.setAll(positives, label -> DoubleStream.builder());
        byLabel = new ScoreCurve[labels.size()];
        common = new double[labels.size()];
        previous = new double[labels.size()];
        repeats = new int[labels.size()];
    }

    private static Measure pooled(String name, String title, ToDoubleFunction<ScoreCurve> area) {
        return Measure.of(name, title, HIGHER, CURVES, (curves, rule) -> curves.pooledArea(area));
    }

    /** Both areas are means over the true cells, in which an unknown tag earns nothing. */
    private double pooledArea(ToDoubleFunction<ScoreCurve> area) {
        double known = (double) trueCells / (trueCells + unknownTags);
        return pooled == null ? known : known * area.applyAsDouble(pooled);
    }

    @Override
    public void add(TestRow row) {
        trueCells += row.trueLabels().length;
        unknownTags += row.unknownTags();
        for (int label : row.trueLabels()) {
            positives[label].add(row.score(label));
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

    /** The second look at a row. All its labels are negatives but the rising {@code others}: the true and unknown. */
    void addNegatives(double[] scores, int[] others) {
        int from = 0;
        for (int i = 0; pooled != null && i <= others.length; i++) {
            int to = i < others.length ? others[i] : scores.length;
            for (int label = from; label < to; label++) {
                double score = scores[label];
                if (score == common[label]) {
                    repeats[label]++;
                } else {
                    addUncommon(label, score);
                }
            }
            from = to + 1;
        }
    }

    private void addUncommon(int label, double score) {
        if (score == previous[label]) {
            count(label, common[label], repeats[label]);
            common[label] = score;
            repeats[label] = 1;
        } else {
            count(label, score, 1);
            previous[label] = score;
        }
    }

    void endSecondLook() {
        for (int label = 0; pooled != null && label < repeats.length; label++) {
            count(label, common[label], repeats[label]);
        }
    }

    private void count(int label, double score, int cells) {
        pooled.addNegatives(score, cells);
        if (byLabel[label] != null) {
            byLabel[label].addNegatives(score, cells);
        }
    }

    /** NaN for a label that has only one class in the rows. */
    double[] aucByLabel() {
        return Stream.of(byLabel)
                .mapToDouble(curve -> curve == null ? Double.NaN : curve.areaUnderRoc())
                .toArray();
    }

    /** Over the labels that have both classes in the rows. */
    private double macroAuc() {
        return DoubleStream.of(aucByLabel())
                .filter(area -> !Double.isNaN(area))
                .average()
                .orElse(Double.NaN);
    }
}
