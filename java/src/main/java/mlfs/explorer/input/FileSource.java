package mlfs.explorer.input;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import mlfs.common.Job;
import mlfs.common.Option;
import mlfs.common.Options;
import mlfs.io.DataFiles;
import mlfs.io.ReadOptions;

/** Files that the tab opened itself. Every run reads them again, as its command line would. */
public record FileSource(List<Path> files) implements DataSource {
    public static String names(List<Path> files) {
        return files.stream().map(file -> file.getFileName().toString()).collect(Collectors.joining(", "));
    }

    @Override
    public String name() {
        return names(files);
    }

    @Override
    public List<Option<?>> readOptions() {
        return ReadOptions.ALL.stream()
                .filter(option -> option != ReadOptions.LABELS)
                .toList();
    }

    @Override
    public List<String> columns(Options options) {
        return DataFiles.columnNames(files.get(0), options);
    }

    @Override
    public Optional<LoadedData> read(Options options, Job job) {
        boolean labelsInRows =
                ReadOptions.listsLabels(options) || columns(options).isEmpty();
        if (!labelsInRows && DataFiles.declaredLabels(files.get(0), options).isEmpty()) {
            return Optional.empty();
        }
        return Optional.of(new LoadedData(name(), DataFiles.read(files, options, job), options, files, null));
    }
}
