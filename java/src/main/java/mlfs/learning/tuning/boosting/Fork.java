package mlfs.learning.tuning.boosting;

/**
 * A question about one column. The inside is the bins up to {@code bin}, or for a category that bin alone.
 *
 * @param gain twice the fall in log-loss that it promises
 */
record Fork(int column, int bin, boolean missingInside, double gain) {
    static final Fork NONE = new Fork(-1, 0, false, 0);

    boolean isInside(BinnedTable table, int row) {
        int code = table.code(column, row);
        if (code == BinnedTable.MISSING) {
            return missingInside;
        }
        return table.isCategory(column) ? code == bin : code <= bin;
    }
}
