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
    public CodeCounts tally(int[] rows) {
        int[] starts = coded.starts;
        int[] codes = coded.codes;
        int rowCount = rows == null ? coded.rowCount() : rows.length;
        // Where the cells are many beside the codes, it is quicker to look at every code afterwards.
        boolean few = (double) rowCount * codes.length < (double) counts.length * coded.rowCount();
        for (int i = 0; i < rowCount; i++) {
            int row = rows == null ? i : rows[i];
            int from = starts[row];
            int to = starts[row + 1];
            for (int cell = from; cell < to; cell++) {
                counts[codes[cell]]++;
            }
            for (int cell = from; few && cell < to; cell++) {
                mark(codes[cell], 1);
            }
            for (int cell = from; weights != null && cell < to; cell++) {
                weights[codes[cell]] += rowWeights[row];
            }
        }
        for (int code = 0; !few && code < counts.length; code++) {
            mark(code, Integer.signum(counts[code]));
        }
        return drain();
    }

    private void mark(int code, long bit) {
        met[code >> WORD_BITS] |= bit << code;
        metWords[code >> 2 * WORD_BITS] |= bit << (code >> WORD_BITS);
    }

    private CodeCounts drain() {
        int distinct = 0;
        for (int upper = 0; upper < metWords.length; upper++) {
            for (long words = metWords[upper]; words != 0; words &= words - 1) {
                distinct += Long.bitCount(met[upper << WORD_BITS | Long.numberOfTrailingZeros(words)]);
            }
        }
        CodeCounts tally =
                new CodeCounts(new int[distinct], new int[distinct], weights == null ? null : new double[distinct]);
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

    private void move(int code, CodeCounts tally, int entry) {
        tally.codes()[entry] = code;
        tally.counts()[entry] = counts[code];
        counts[code] = 0;
        if (weights != null) {
            tally.weights()[entry] = weights[code];
            weights[code] = 0;
        }
    }
}
