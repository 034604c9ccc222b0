package mlfs.io.assembly;

import java.nio.file.Path;
import mlfs.common.InputException;
import mlfs.common.Job;
import mlfs.common.Options;
import mlfs.io.table.Expected;
import mlfs.io.table.TableReader;

/** Reads the files that need a library which Java's side does not have: workbooks, Parquet, Feather and MATLAB. */
public interface TableConverter {
    /** A bad file is an {@link InputException}. */
    TableReader convert(Path file, Options options, Expected expected, Job job);
}
