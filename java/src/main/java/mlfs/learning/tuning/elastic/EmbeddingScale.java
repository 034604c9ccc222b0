package mlfs.learning.tuning.elastic;

import java.util.TreeMap;
import java.util.function.DoubleUnaryOperator;
import mlfs.common.Parabola;

/** Finds how much the columns of vectors count beside all other features. At 1 they count as much. */
final class EmbeddingScale {
    private static final double STEP = 2.5;

    /** So many steps away, one side no longer counts. */
    private static final int MOST_STEPS = 3;

    private EmbeddingScale() {}

    /** Walks from 1, where the held-out loss is {@code atOne}, for as long as it falls, and then interpolates. */
    static double best(double atOne, DoubleUnaryOperator loss) {
        TreeMap<Integer, Double> losses = new TreeMap<>();
        losses.put(0, atOne);
        int best = 0;
        while (Math.abs(best) < MOST_STEPS) {
            double above = losses.computeIfAbsent(best + 1, step -> loss.applyAsDouble(Math.pow(STEP, step)));
            if (above < losses.get(best)) {
                best++;
                continue;
            }
            double below = losses.computeIfAbsent(best - 1, step -> loss.applyAsDouble(Math.pow(STEP, step)));
            if (!(below < losses.get(best))) {
                return Math.pow(STEP, best + new Parabola(below, losses.get(best), above).lowestAt());
            }
            best--;
        }
        return Math.pow(STEP, best);
    }
}
