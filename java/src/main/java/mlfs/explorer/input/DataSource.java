package mlfs.explorer.input;

import java.util.List;
import java.util.Optional;
import mlfs.common.Job;
import mlfs.common.Option;
import mlfs.common.Options;

/** Where the tab's data comes from: files, or the Preprocess tab. */
interface DataSource {
    String name();

    /** The options of reading that mean something here, {@code --labels} aside. */
    List<Option<?>> readOptions();

    /** The columns that can be ticked as labels. */
    List<String> columns(Options options);

    /** Empty if nothing says which columns are labels. */
    Optional<LoadedData> read(Options options, Job job);
}
