package mlfs.selection.counting;

/** One thread's scratch space for tallies. A tally costs its rows' cells, however many codes there are. */
public final class CodeCounter {
    private static final int WORD_BITS = 6;

    private final CodedRows coded;
    private final double[] rowWeights;
    private final int[] counts;
    private final double[] weights;

    // A bit for each code that has been met, and one for each word of those bits: they give the codes in order.
    private final long[] met;
    private final long[] metWords;

    /** Null weights are all 1. */
    public CodeCounter(CodedRows coded, double[] rowWeights) {
        this.coded = coded;
        this.rowWeights = rowWeights;
        counts = new int[coded.codeCount()];
        weights = rowWeights == null ? null : new double[counts.length];
        met = new long[(counts.length >> WORD_BITS) + 1];
        metWords = new long[(met.length >> WORD_BITS) + 1];
    }

    /** Of the given rows, or of all rows for null. */
    public Tally tally(int[] rows) {
        int[] starts = coded.starts;
        int[] codes = coded.codes;
        int distinct = 0;
        for (int i = 0, end = rows == null ? coded.rowCount() : rows.length; i < end; i++) {
            int row = rows == null ? i : rows[i];
            int from = starts[row];
            int to = starts[row + 1];
            for (int cell = from; cell < to; cell++) {
                int code = codes[cell];
                if (counts[code]++ == 0) {
                    distinct++;
                    met[code >> WORD_BITS] |= 1L << code;
                    metWords[code >> 2 * WORD_BITS] |= 1L << (code >> WORD_BITS);
                }
            }
            for (int cell = from; weights != null && cell < to; cell++) {
                weights[codes[cell]] += rowWeights[row];
            }
        }
        return drain(distinct);
    }

    private Tally drain(int distinct) {
        Tally tally = new Tally(new int[distinct], new int[distinct], weights == null ? null : new double[distinct]);
        int entry = 0;
        for (int upper = 0; upper < metWords.length; upper++) {
            for (long words = metWords[upper]; words != 0; words &= words - 1) {
                int word = upper << WORD_BITS | Long.numberOfTrailingZeros(words);
                for (long bits = met[word]; bits != 0; bits &= bits - 1) {
                    move(word << WORD_BITS | Long.numberOfTrailingZeros(bits), tally, entry++);
                }
                met[word] = 0;
            }
            metWords[upper] = 0;
        }
        return tally;
    }

    private void move(int code, Tally tally, int entry) {
        tally.codes()[entry] = code;
        tally.counts()[entry] = counts[code];
        counts[code] = 0;
        if (weights != null) {
            tally.weights()[entry] = weights[code];
            weights[code] = 0;
        }
    }
}
