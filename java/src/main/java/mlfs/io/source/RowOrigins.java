package mlfs.io.source;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;

/** Where rows came from, for messages. It stores only the rows that do not follow on the next line. */
public final class RowOrigins implements IntFunction<String> {
    private final Path file;
    private final long rowsBefore;
    private int[] rows = new int[4];
    private long[] lines = new long[4];
    private int jumps;
    private int rowCount;

    /** The rows that will be added follow {@code rowsBefore} others of the same file. */
    public RowOrigins(Path file, long rowsBefore) {
        this.file = file;
        this.rowsBefore = rowsBefore;
    }

    /** Names the rows of several tables laid end to end. */
    public static IntFunction<String> joined(List<IntFunction<String>> places, int[] counts) {
        return row -> {
            int table = 0;
            int within = row;
            while (within >= counts[table]) {
                within -= counts[table++];
            }
            return places.get(table).apply(within);
        };
    }

    /** Adds a row that starts on the given line, and returns its index. */
    public int add(long line) {
        if (jumps == 0 || line - lines[jumps - 1] != rowCount - rows[jumps - 1]) {
            if (jumps == rows.length) {
                rows = Arrays.copyOf(rows, 2 * jumps);
                lines = Arrays.copyOf(lines, 2 * jumps);
            }
            rows[jumps] = rowCount;
            lines[jumps++] = line;
        }
        InputLimit.ROWS.check(rowCount + 1L, file);
        return rowCount++;
    }

    public int rowCount() {
        return rowCount;
    }

    @Override
    public String apply(int row) {
        int found = Arrays.binarySearch(rows, 0, jumps, row);
        int jump = found >= 0 ? found : -found - 2;
        return place(file, rowsBefore + row + 1, lines[jump] + row - rows[jump]);
    }

    /** Both numbers count from 1. */
    public static String place(Path file, long row, long line) {
        return file + ", data row " + row + " (line " + line + ")";
    }
}
