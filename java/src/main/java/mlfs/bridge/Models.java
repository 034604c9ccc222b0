package mlfs.bridge;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import mlfs.common.Json;
import mlfs.data.Dataset;
import mlfs.evaluation.SelectionReport;
import mlfs.io.model.ModelFile;
import mlfs.learning.Model;
import mlfs.learning.Trainer;
import mlfs.selection.Method;

/** Trains, describes and stores models. */
public final class Models {
    record Summary(
            Map<String, List<String>> options,
            String method,
            boolean global,
            int features,
            int[] usedFeatures,
            List<String> labels,
            Map<String, List<String>> hierarchy) {}

    private Models() {}

    /** Gives the {@link Model}. */
    public static Call train(Dataset data, String options) {
        return Call.start(options, (given, job) -> new Trainer(given).train(data, job));
    }

    public static Call save(Model model, String file) {
        return Call.start("{}", (none, job) -> {
            ModelFile.save(model, Path.of(file));
            return null;
        });
    }

    /** Gives the {@link Model}. */
    public static Call load(String file, boolean trust) {
        return Call.start("{}", (none, job) -> ModelFile.load(Path.of(file), trust));
    }

    /** Gives the bytes of the model's file. */
    public static Call toBytes(Model model) {
        return Call.start("{}", (none, job) -> ModelFile.toBytes(PythonModel.detach(model)));
    }

    /**
     * Gives the {@link Model}. Whoever opens a pickle has trusted it with any code already.
     *
     * @param places what {@link PythonModel#places} gave, or null for a model without Python's learners
     */
    public static Call fromPickle(byte[] bytes, String places) {
        return Call.start("{}", (none, job) -> {
            Model model = ModelFile.fromBytes(bytes, true);
            return places == null ? model : PythonModel.attach(model, places);
        });
    }

    public static String summary(Model model) {
        return Json.of(new Summary(
                model.options().texts(),
                Method.of(model.options(), model.schema().labels()).toString(),
                model.global() != null,
                model.schema().features().size(),
                model.usedFeatures().stream().toArray(),
                model.schema().labels().names(),
                model.schema().labels().parentsByChild()));
    }

    /** Each label's features, and what {@code --auto} chose for it. */
    public static String labels(Model model) {
        return Json.of(SelectionReport.labels(model));
    }
}
