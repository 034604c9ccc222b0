package mlfs.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import mlfs.common.Options;
import mlfs.evaluation.EvaluateOptions;
import mlfs.io.DataFiles;
import mlfs.io.FileKind;
import mlfs.io.WholeFile;
import mlfs.io.source.TextFile;

/** A file that a command is going to write. */
final class Destination {
    private Destination() {}

    /** The path, once it is known to be writable and none of the command's own inputs. */
    static Path checked(String name, List<Path> data, Options options) {
        Path file = Path.of(name);
        List<Path> inputs = new ArrayList<>(data.isEmpty() ? data : DataFiles.dependencies(data, options));
        Stream.of(
                        EvaluateOptions.TEST,
                        EvaluateOptions.VALIDATION,
                        EvaluateOptions.FOLD_FILE,
                        SavedModel.MEASURED,
                        SavedModel.FROM)
                .flatMap(option -> options.all(option).stream())
                .forEach(input -> inputs.add(Path.of(input)));
        // The shell may have connected a file to it.
        inputs.replaceAll(input -> TextFile.isStandardInput(input) ? Path.of("/dev/stdin") : input);
        WholeFile.checkWritable(file, inputs);
        return file;
    }

    /** The same, and known to replace no file of another kind. */
    static Path checked(String name, FileKind kind, List<Path> data, Options options) {
        Path file = checked(name, data, options);
        WholeFile.checkKind(file, kind);
        return file;
    }
}
