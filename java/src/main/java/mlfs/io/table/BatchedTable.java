package mlfs.io.table;

import java.util.ArrayList;
import java.util.List;
import mlfs.common.Job;
import mlfs.io.source.ChunkSize;

/** A file that another library reads in batches of rows, and only as far and as wide as they are wanted. */
public final class BatchedTable implements TableReader {
    /** Gives the batches. */
    public interface Source {
        /**
         * The next rows of just these columns, or null at the end.
         *
         * @param whole whether all rows will be held at once
         */
        MemoryTable next(int[] columns, boolean whole);
    }

    private final MemoryTable empty;
    private final TableHeader header;
    private final Source source;
    private final Job job;
    private long rowsBefore;

    /** {@code empty} has all the file's columns, and no rows. */
    public BatchedTable(MemoryTable empty, Source source, Job job) {
        this.empty = empty;
        this.header = empty.header();
        this.source = source;
        this.job = job;
    }

    @Override
    public TableHeader header() {
        return header;
    }

    /** A chunk is the whole file, or one batch. */
    @Override
    public RawTable read(Wanted wanted, ChunkSize chunk) {
        int[] columns = wanted.all().stream().toArray();
        boolean whole = chunk.equals(ChunkSize.ALL);
        List<RawTable> batches = new ArrayList<>();
        for (MemoryTable batch = source.next(columns, whole);
                batch != null;
                batch = whole ? source.next(columns, true) : null) {
            job.checkCancelled();
            batches.add(widened(batch, columns, wanted));
        }
        return batches.isEmpty() ? empty.reader().read(wanted, chunk) : RawTable.join(batches, job);
    }

    private RawTable widened(MemoryTable batch, int[] columns, Wanted wanted) {
        RawTable table = batch.table(header, rowsBefore, batch.rowCount());
        for (int own = 0; own < columns.length; own++) {
            batch.put(own, 0, table, columns[own], wanted);
        }
        rowsBefore += batch.rowCount();
        return table;
    }
}
