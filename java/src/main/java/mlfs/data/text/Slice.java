package mlfs.data.text;

import java.util.List;
import java.util.function.Function;
import mlfs.common.Job;

/** The rows from {@code from} up to {@code to}, which one thread reads. */
record Slice(int from, int to) {
    private static final int ROWS_WORTH_A_THREAD = 500;

    /** The results for the slices of all rows, in order. A few rows take less time than starting a thread would. */
    static <T> List<T> map(int rowCount, Job job, Function<Slice, T> task) {
        int count = Math.min(job.threads(), rowCount / ROWS_WORTH_A_THREAD);
        if (count <= 1) {
            return List.of(task.apply(new Slice(0, rowCount)));
        }
        return job.map(
                count,
                index -> task.apply(
                        new Slice((int) ((long) rowCount * index / count), (int) (rowCount * (index + 1L) / count))));
    }
}
