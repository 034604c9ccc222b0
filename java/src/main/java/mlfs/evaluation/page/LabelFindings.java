package mlfs.evaluation.page;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.stream.LongStream;
import mlfs.data.Column;
import mlfs.evaluation.TestedBatch;
import mlfs.learning.Model;

/** What the page keeps of one label's predictions: their histogram, and the worst errors. */
final class LabelFindings {
    /** A wrong answer, with the model that gave it. */
    record Mistake(int row, int label, double confidence, Model model) {}

    /** What predicting the label from some confidence on would give. */
    record Point(double recall, double precision) {}

    private static final int MISTAKES_KEPT = 10;

    // Bins of equal width in log-odds, which tell small confidences apart.
    private static final int HALF = 240;
    private static final int BINS = 2 * HALF;
    private static final double BINS_PER_LOGIT = 20;

    private static final Comparator<Mistake> LEAST_SURE_FIRST =
            Comparator.comparingDouble(Mistake::confidence).thenComparingInt(mistake -> -mistake.row);
    private static final Comparator<Mistake> SUREST_FIRST = Comparator.<Mistake>comparingDouble(
                    mistake -> -mistake.confidence)
            .thenComparingInt(mistake -> -mistake.row);

    private final int label;
    private final Column truth;
    private final long[] positives = new long[BINS];
    private final long[] negatives = new long[BINS];
    private final PriorityQueue<Mistake> falseAlarms = new PriorityQueue<>(LEAST_SURE_FIRST);
    private final PriorityQueue<Mistake> misses = new PriorityQueue<>(SUREST_FIRST);
    private long predicted;
    private long hits;

    LabelFindings(int label, Column truth) {
        this.label = label;
        this.truth = truth;
    }

    void add(TestedBatch batch) {
        for (int i = 0; i < batch.rows().length; i++) {
            double cell = truth.at(batch.rows()[i]);
            if (Double.isNaN(cell)) {
                continue;
            }
            double confidence = batch.predictions().score(i, label);
            boolean taken = batch.predictions().isPredicted(i, label);
            boolean positive = cell != 0;
            double bin = HALF + Math.floor(BINS_PER_LOGIT * Math.log(confidence / (1 - confidence)));
            (positive ? positives : negatives)[(int) Math.max(0, Math.min(BINS - 1, bin))]++;
            predicted += taken ? 1 : 0;
            hits += taken && positive ? 1 : 0;
            if (positive != taken) {
                PriorityQueue<Mistake> worst = positive ? misses : falseAlarms;
                worst.add(new Mistake(batch.rows()[i], label, confidence, batch.model()));
                if (worst.size() > MISTAKES_KEPT) {
                    worst.poll();
                }
            }
        }
    }

    int label() {
        return label;
    }

    long actual() {
        return LongStream.of(positives).sum();
    }

    long hits() {
        return hits;
    }

    long predicted() {
        return predicted;
    }

    /** The precision-recall curve, from the highest confidence down. Empty for a label without true rows. */
    List<Point> curve() {
        double all = actual();
        List<Point> points = new ArrayList<>();
        double hits = 0;
        double taken = 0;
        for (int bin = BINS - 1; bin >= 0 && hits < all; bin--) {
            if (positives[bin] + negatives[bin] > 0) {
                hits += positives[bin];
                taken += positives[bin] + negatives[bin];
                points.add(new Point(hits / all, hits / taken));
            }
        }
        return points;
    }

    /** The worst first. */
    List<Mistake> falseAlarms() {
        return falseAlarms.stream().sorted(LEAST_SURE_FIRST.reversed()).toList();
    }

    /** The worst first. */
    List<Mistake> misses() {
        return misses.stream().sorted(SUREST_FIRST.reversed()).toList();
    }
}
