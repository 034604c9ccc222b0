package mlfs.mulan;

import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import mlfs.common.InputException;
import mlfs.common.Job;
import mlfs.common.Options;
import mlfs.common.WekaObjects;
import mlfs.io.model.ModelFile;
import mlfs.learning.Disclosure;
import mlfs.learning.Estimate;
import mlfs.learning.Model;
import mlfs.learning.Trainer;
import mlfs.options.Recipes;
import mlfs.options.StoredOptions;
import mlfs.selection.GlobalRanker;
import mlfs.selection.LocalRanker;
import mlfs.selection.Method;
import mulan.classifier.ModelInitializationException;
import mulan.classifier.MultiLabelLearner;
import mulan.classifier.MultiLabelLearnerBase;
import mulan.classifier.MultiLabelOutput;
import mulan.data.MultiLabelInstances;
import weka.core.Instance;
import weka.core.Instances;
import weka.core.TechnicalInformation;
import weka.core.TechnicalInformationHandler;

/**
 * What {@link LocalFeatureSelectionBR} and {@link LocalFeatureSelectionLCN} share: options, the selected features and
 * model files. Predictions equal those of the command line and of Python for the same options.
 *
 * <p>It implements MULAN's interface directly, because a {@link MultiLabelLearnerBase} refuses to predict unless it has
 * been built, and so could not be opened from a file.
 */
public abstract sealed class FeatureSelectionLearner
        implements MultiLabelLearner, TechnicalInformationHandler, Serializable
        permits LocalFeatureSelectionBR, LocalFeatureSelectionLCN {
    private static final long serialVersionUID = 1L;

    private final Settings settings;
    private Notices notices = new Notices();

    /** That of the training data, for instances that belong to no dataset; null in an opened model. */
    private Instances header;

    private transient Model model;
    private transient RowPredictor predictor;

    FeatureSelectionLearner(Settings settings) {
        this.settings = settings;
    }

    /** Opens a {@code .mlfs} file from any front end, without running code from it. */
    public static FeatureSelectionLearner load(Path file) {
        return load(file, false);
    }

    /**
     * Opens a {@code .mlfs} file from any front end.
     *
     * @param trust also open Weka classifiers other than the five named ones, which lets the file run any code
     */
    public static FeatureSelectionLearner load(Path file, boolean trust) {
        Model model = ModelFile.load(file, trust);
        Settings settings = Settings.stored(StoredOptions.of(model), trust);
        FeatureSelectionLearner learner = StoredOptions.method(model) == Method.LCN
                ? new LocalFeatureSelectionLCN(settings)
                : new LocalFeatureSelectionBR(settings);
        learner.model = model;
        return learner;
    }

    /**
     * Sets an option of the command line for the next {@link #build}, such as {@code setOption("k", "10%")} or {@code
     * setOption("auto", "true")}. It replaces what the constructor was given. A model without a learner tunes itself.
     *
     * @param name an option of selection or learning without its dashes, or {@code seed} or {@code threads}
     * @param values one, or several for a repeatable option, or none for its default
     */
    public final void setOption(String name, String... values) {
        settings.set(name, values);
    }

    /** Selects with a ranker of your own in the next build. Messages and model files call it {@code name}. */
    public final void setRanker(String name, LocalRanker ranker) {
        settings.ranker(name, ranker);
    }

    /** Selects one set for all labels with a ranker of your own in the next build. */
    public final void setRanker(String name, GlobalRanker ranker) {
        settings.ranker(name, ranker);
    }

    @Override
    public final synchronized void build(MultiLabelInstances data) {
        Options options = settings.options();
        Trainer trainer = Recipes.trainer(options);
        model = null;
        predictor = null;
        notices = new Notices();
        Job job = new Job(options, notices);
        model = trainer.train(MulanView.toDataset(data, job), job);
        if (model.estimate() != null) {
            model.estimate().warn(job);
        }
        header = data.getDataSet().stringFreeStructure();
    }

    /**
     * Predicts every label, in the order of the label attributes. Features are matched by name; an instance that
     * belongs to no dataset is taken to have the training data's attributes.
     */
    @Override
    public final synchronized MultiLabelOutput makePrediction(Instance instance) {
        if (predictor == null) {
            predictor = new RowPredictor(trained(), notices);
        }
        Instances own = instance.dataset() == null ? header : instance.dataset();
        if (own == null) {
            throw new InputException("The instance belongs to no dataset, so its values have no names."
                    + " Call setDataset on it first.");
        }
        return predictor.predict(instance, own);
    }

    /** By label in training order, each of its features with its score, best first. A constant label has none. */
    public final synchronized Map<String, Map<String, Double>> getSelectedFeatures() {
        Model trained = trained();
        Map<String, Map<String, Double>> byLabel = new LinkedHashMap<>();
        for (String label : trained.schema().labels().names()) {
            byLabel.put(label, MulanView.named(trained.features(byLabel.size()), trained::featureName));
        }
        return Collections.unmodifiableMap(byLabel);
    }

    /**
     * For a model that tuned itself, its {@code measure}, that measure's {@code value} on held-out rows, and what the
     * best {@code constant} answer gets. Empty for a plain model.
     */
    public final synchronized Map<String, Object> getEstimate() {
        Estimate estimate = trained().estimate();
        return estimate == null
                ? Map.of()
                : Map.of("measure", estimate.measure(), "value", estimate.value(), "constant", estimate.constant());
    }

    /** What the command line would have printed as warnings since the last {@link #build} began. */
    public final synchronized List<String> getNotices() {
        return notices.messages();
    }

    /** Writes a {@code .mlfs} file, whole or not at all. */
    public final synchronized void save(Path file) {
        ModelFile.save(trained(), file);
        Disclosure.notice(model, Job.onCallingThread(notices));
    }

    private Model trained() {
        if (model == null) {
            throw new ModelInitializationException("The model has not been trained. Call build first.");
        }
        return model;
    }

    /** A copy with the same options and, if this one is trained, the same model. */
    @Override
    public final MultiLabelLearner makeCopy() {
        FeatureSelectionLearner copy = WekaObjects.copy(this);
        settings.shareRankerWith(copy.settings);
        return copy;
    }

    @Override
    public final boolean isUpdatable() {
        return false;
    }

    /** Has no effect: this learner never prints. See {@link #getNotices}. */
    @Override
    public final void setDebug(boolean debug) {}

    @Override
    public final TechnicalInformation getTechnicalInformation() {
        return MulanView.paper();
    }

    private synchronized void writeObject(ObjectOutputStream out) throws IOException {
        out.defaultWriteObject();
        out.writeObject(model == null ? null : ModelFile.toBytes(model));
    }

    /** Whoever reads a Java-serialised object has trusted it already. */
    private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
        in.defaultReadObject();
        model = in.readObject() instanceof byte[] file ? ModelFile.fromBytes(file, true) : null;
    }
}
