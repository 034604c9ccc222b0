package mlfs.cli;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import mlfs.common.InputException;
import mlfs.common.Options;
import mlfs.evaluation.EvaluateOptions;
import mlfs.io.DataFiles;
import mlfs.io.WholeFile;

/** A file that a command is going to write. */
final class Destination {
    private Destination() {}

    /** The path, once it is known to be writable and none of the command's own inputs. */
    static Path checked(String name, List<Path> data, Options options) {
        Path file = Path.of(name);
        WholeFile.checkWritable(file);
        List<Path> inputs = new ArrayList<>(data.isEmpty() ? data : DataFiles.dependencies(data, options));
        Stream.of(EvaluateOptions.TEST, EvaluateOptions.VALIDATION, EvaluateOptions.FOLD_FILE, SavedModel.MEASURED)
                .flatMap(option -> options.all(option).stream())
                .forEach(input -> inputs.add(Path.of(input)));
        for (Path input : inputs) {
            try {
                if (Files.exists(file) && Files.exists(input) && Files.isSameFile(file, input)) {
                    throw new InputException("Writing " + file + " would overwrite " + input + ". Name another file.");
                }
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        return file;
    }
}
