package mlfs.cli;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import mlfs.common.Option;
import mlfs.common.Options;
import mlfs.io.model.ModelFile;
import mlfs.learning.Model;

/** A model file that a command opens. */
final class SavedModel {
    static final Option<String> MEASURED = Option.text(
                    "model",
                    "FILE",
                    null,
                    "Measure this saved model on DATA, and train nothing. Give an old and a new one to compare them.")
            .repeated();
    static final Option<String> FROM =
            Option.text("from", "FILE", null, "Train the next version of this model, with its options and decisions.");
    static final Option<Boolean> TRUST = Option.flag(
            "trust", "Open a model whose learner is not one of the named ones. Its file can then run any code.");

    private SavedModel() {}

    /** Whether the files are one model rather than data: a zip with a manifest, whatever its name. */
    static boolean isOne(List<Path> files) {
        if (files.size() != 1 || !Files.isRegularFile(files.get(0))) {
            return false;
        }
        // A damaged model is to get the model reader's error.
        return ModelFile.isModel(files.get(0)) || files.get(0).toString().endsWith(".mlfs");
    }

    static Model open(Path file, Options options) {
        return ModelFile.load(file, options.get(TRUST));
    }
}
