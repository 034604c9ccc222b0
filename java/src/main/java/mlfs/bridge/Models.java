package mlfs.bridge;

import com.fasterxml.jackson.core.type.TypeReference;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import mlfs.common.Json;
import mlfs.data.Dataset;
import mlfs.data.Feature;
import mlfs.evaluation.PanelReport;
import mlfs.io.model.ModelFile;
import mlfs.learning.Disclosure;
import mlfs.learning.Effect;
import mlfs.learning.Estimate;
import mlfs.learning.InputLayout;
import mlfs.learning.Model;
import mlfs.learning.Node;
import mlfs.learning.decision.Rule;
import mlfs.learning.decision.Thresholds;
import mlfs.learning.decision.TopN;
import mlfs.options.PanelOptions;
import mlfs.options.Recipes;
import mlfs.options.StoredOptions;
import mlfs.selection.Ranking;

/** Trains, describes and stores models. */
public final class Models {
    record Summary(
            Map<String, List<String>> options,
            String method,
            boolean global,
            List<String> labels,
            List<String> names,
            Map<String, List<String>> hierarchy,
            List<Object> classes,
            boolean tuned,
            boolean probabilities,
            Estimate estimate) {}

    /**
     * The columns that a model reads.
     *
     * @param width the number of columns that it was trained on
     * @param positions where each stands among those, or {@link InputLayout#FROM_TEXT}
     * @param texts the model's columns of raw text
     * @param inputs the input columns that they come from
     */
    record Reads(
            int width,
            int[] positions,
            List<String> names,
            List<String> texts,
            boolean onlyWords,
            List<String> inputs) {}

    /** A label's features, best first. The numbers that its kind of model lacks are NaN. */
    record Kept(
            List<String> features,
            double[] scores,
            List<Effect> effects,
            String learner,
            double cost,
            double threshold) {}

    private Models() {}

    /** Gives the {@link Model}. */
    public static Call train(Dataset data, String options) {
        return Call.start(options, (given, job) -> {
            Model model = Recipes.trainer(given).train(data, job);
            if (model.estimate() != null) {
                model.estimate().warn(job);
            }
            return model;
        });
    }

    /** The data with a column that is no feature. */
    public static Dataset withAside(Dataset data, String name, String[] cells) {
        Map<String, List<String>> asides = new LinkedHashMap<>(data.asides());
        asides.put(name, List.of(cells));
        return data.withAsides(asides);
    }

    /** The model that gives each row its likeliest class. Two classes are one label. */
    public static Model ofClasses(Model model) {
        Rule rule = model.schema().labels().size() == 1
                ? Thresholds.half(1)
                : new TopN(1, model.rule().thresholds(), false);
        return new Model(model.features(), model.scores(), rule, model.provenance(), model.estimate(), model.classes());
    }

    public static Call save(Model model, String file) {
        return Call.start("{}", (none, job) -> {
            ModelFile.save(model, Path.of(file));
            Disclosure.notice(model, job);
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
                StoredOptions.of(model).texts(),
                StoredOptions.method(model).toString(),
                model.global() != null,
                model.schema().labels().names(),
                model.schema().labels().named().names(),
                model.schema().labels().parentsByChild(),
                model.classes(),
                model.isTuned(),
                model.scores().areProbabilities(),
                model.estimate()));
    }

    public static String reads(Model model) {
        List<Feature> features = model.schema().features();
        int[] used = model.usedFeatures().stream().toArray();
        InputLayout layout = model.features().layout();
        return Json.of(new Reads(
                layout == null ? features.size() : layout.width(),
                layout == null
                        ? used
                        : IntStream.of(used)
                                .map(index -> layout.positions()[index])
                                .toArray(),
                IntStream.of(used).mapToObj(model::featureName).toList(),
                features.stream()
                        .filter(Feature::isWord)
                        .map(Feature::textColumn)
                        .distinct()
                        .toList(),
                IntStream.of(used).allMatch(index -> features.get(index).isWord()),
                IntStream.of(used)
                        .mapToObj(index -> features.get(index).input().name())
                        .distinct()
                        .toList()));
    }

    /** The JSON of the input columns that the model reads, priced if the options have costs. */
    public static String panel(Model model, String options) {
        return Json.of(PanelReport.of(model, PanelOptions.costs(OptionTable.parse(options)))
                .columns());
    }

    public static Model withClasses(Model model, String classes) {
        return model.withClasses(Requests.read(classes, new TypeReference<>() {}));
    }

    /** The JSON of each label's {@link Kept}. */
    public static String labels(Model model) {
        return Json.of(IntStream.range(0, model.schema().labels().size())
                .mapToObj(label -> kept(model, label))
                .toList());
    }

    private static Kept kept(Model model, int label) {
        Ranking ranking = model.features(label);
        List<String> names =
                IntStream.of(ranking.features()).mapToObj(model::featureName).toList();
        Node node = model.node(label);
        return node == null || node.learner() == null
                ? new Kept(names, ranking.scores(), Effect.of(model, label), null, Double.NaN, Double.NaN)
                : new Kept(
                        names,
                        ranking.scores(),
                        Effect.of(model, label),
                        node.learner(),
                        node.cost(),
                        model.threshold(label));
    }
}
