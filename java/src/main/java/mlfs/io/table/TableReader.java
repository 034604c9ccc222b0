package mlfs.io.table;

import mlfs.common.Options;
import mlfs.io.source.ChunkSize;

/** A file with named columns, open just past its header. */
public interface TableReader {
    TableHeader header();

    /** The roles that the format itself gives its columns. */
    default Options implied() {
        return Options.DEFAULTS;
    }

    /** The next rows; none at the end of the file. Every call wants the same columns. */
    RawTable read(Wanted wanted, ChunkSize chunk);

    /** The number of columns in the matrix that this table was made of, where the file names none; otherwise 0. */
    default int matrixWidth() {
        return 0;
    }

    /** Whether a row that was read was written in a sparse form. */
    default boolean hadSparseRows() {
        return false;
    }
}
