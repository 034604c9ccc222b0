package mlfs.learning.budget;

import java.util.stream.IntStream;

/**
 * The columns that a label may use, with what each says about the label alone.
 *
 * @param freedom how freely each weight may grow: more for a column with telling odds
 * @param lean how far each column's mean among the positives lies above its mean among the negatives
 * @param firstPenalty the L1 penalty below which the first weight leaves zero
 */
record ScreenedColumns(int[] columns, double[] freedom, double[] lean, double firstPenalty) {
    static final ScreenedColumns NONE = new ScreenedColumns(new int[0], new double[0], new double[0], 0);

    int size() {
        return columns.length;
    }

    ScreenedColumns keep(int[] places) {
        return new ScreenedColumns(
                IntStream.of(places).map(place -> columns[place]).toArray(),
                pick(freedom, places),
                pick(lean, places),
                firstPenalty);
    }

    static double[] pick(double[] values, int[] places) {
        double[] picked = new double[places.length];
        for (int i = 0; i < places.length; i++) {
            picked[i] = values[places[i]];
        }
        return picked;
    }
}
