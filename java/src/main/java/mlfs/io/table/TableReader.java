package mlfs.io.table;

import java.util.BitSet;
import mlfs.common.Options;
import mlfs.io.source.ChunkSize;

/** A file with named columns, open just past its header. */
public interface TableReader {
    TableHeader header();

    /** The roles that the format itself gives its columns. */
    default Options implied() {
        return Options.DEFAULTS;
    }

    /**
     * The next rows; none at the end of the file.
     *
     * @param asText the fields whose text is wanted. Numeric and nominal fields are always coded as well.
     */
    RawTable read(BitSet asText, ChunkSize chunk);

    /** Whether a row that was read was written in a sparse form. */
    default boolean hadSparseRows() {
        return false;
    }
}
