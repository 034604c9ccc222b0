package mlfs.learning.decision;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import mlfs.common.InputException;
import mlfs.common.Option;
import mlfs.common.Order;
import mlfs.common.Spelling;

/**
 * Which labels a row gets.
 *
 * @param top the fixed number of labels a row gets, or 0
 * @param metaLabeler whether a second model predicts that number
 */
public record Decision(int top, boolean metaLabeler) {
    public static Decision parse(String text) {
        String typed = text.strip().toLowerCase(Locale.ROOT);
        if (typed.startsWith("top:")) {
            return new Decision(Option.wholeNumber(typed.substring("top:".length()), 1), false);
        }
        List<String> named = List.of("threshold", "metalabeler");
        if (!named.contains(typed)) {
            throw new InputException("Choose from threshold, metalabeler, top:N." + Spelling.suggestion(text, named));
        }
        return new Decision(0, typed.equals("metalabeler"));
    }

    /** Maps 0 to 1 onto itself, keeping the order, so that {@code threshold} falls on 0.5. */
    public static double rescale(double probability, double threshold) {
        if (threshold == 0.5) {
            return probability;
        }
        if (probability < threshold) {
            return Math.min(Math.nextDown(0.5), 0.5 * probability / threshold);
        }
        return threshold >= 1 ? 1 : 0.5 + 0.5 * (probability - threshold) / (1 - threshold);
    }

    /**
     * Rescales a row so that exactly its {@code count} most confident labels reach 0.5. Of tied labels the earlier in
     * {@code topDown} wins, so a child is never taken without its parents.
     */
    public static void takeTop(double[] confidences, int count, int[] topDown) {
        double[] row = new double[topDown.length];
        Arrays.setAll(row, place -> confidences[topDown[place]]);
        int taken = Math.min(count, row.length);
        int[] best = Order.highest(row, taken + 1);
        double lowestTaken = taken == 0 ? 1 : row[best[taken - 1]];
        double highestLeft = taken == row.length ? 0 : row[best[taken]];
        double threshold = (lowestTaken + highestLeft) / 2;
        for (int place = 0; place < row.length; place++) {
            confidences[topDown[place]] =
                    row[place] == 0 ? 0 : Math.min(Math.nextDown(0.5), rescale(row[place], threshold));
        }
        for (int rank = 0; rank < taken; rank++) {
            confidences[topDown[best[rank]]] = Math.max(0.5, rescale(row[best[rank]], threshold));
        }
    }

    @Override
    public String toString() {
        if (top > 0) {
            return "top:" + top;
        }
        return metaLabeler ? "metalabeler" : "threshold";
    }
}
