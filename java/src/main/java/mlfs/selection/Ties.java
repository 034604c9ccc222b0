package mlfs.selection;

/** Which scores count as equal, so that the earlier column wins and rounding decides nothing. */
enum Ties {
    /** To 12 decimals: for scores of a known scale, where sums that should cancel leave a trace around 0. */
    ABSOLUTE,
    /** To about 12 significant digits: for a user's scores, which may be as small as p-values. */
    RELATIVE;

    private static final int DROPPED_BITS = 12;

    /** What scores are compared by. */
    double key(double score) {
        if (this == ABSOLUTE) {
            return Ranking.key(score);
        }
        long rounded = Double.doubleToLongBits(score + 0.0) + (1L << DROPPED_BITS - 1);
        return Double.longBitsToDouble(rounded >> DROPPED_BITS << DROPPED_BITS);
    }
}
