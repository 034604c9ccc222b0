package mlfs.mulan;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import mlfs.common.InputException;
import mlfs.common.Job;
import mlfs.common.Options;
import mlfs.common.WekaObjects;
import mlfs.data.Dataset;
import mlfs.options.SelectOptions;
import mlfs.selection.GlobalRanker;
import mlfs.selection.LocalRanker;
import mlfs.selection.Scope;
import mlfs.selection.Selection;
import mlfs.selection.Selector;
import mulan.classifier.ModelInitializationException;
import mulan.classifier.MultiLabelLearner;
import mulan.classifier.MultiLabelLearnerBase;
import mulan.classifier.MultiLabelOutput;
import mulan.data.MultiLabelInstances;
import weka.attributeSelection.ASEvaluation;
import weka.core.Instance;
import weka.core.Instances;
import weka.core.TechnicalInformation;

/** Wraps any MULAN learner in a global selection: it sees the labels and one set of features, in their column order. */
public final class GlobalFeatureSelection extends MultiLabelLearnerBase {
    private static final long serialVersionUID = 1L;

    private final MultiLabelLearner learner;
    private final Settings settings;
    private Notices notices = new Notices();
    private Map<String, Double> selected;
    private Projection projection;

    /**
     * @param learner built on the reduced data
     * @param evaluator any Weka {@code AttributeEvaluator}; by default the labels' scores are averaged
     * @param k how many features are kept
     */
    public GlobalFeatureSelection(MultiLabelLearner learner, ASEvaluation evaluator, int k) {
        this.learner = Objects.requireNonNull(learner, "The learner is null.");
        settings = Settings.forSelecting(SelectOptions.AGGREGATION).ranking(evaluator, k);
    }

    /**
     * Sets an option of the command line for the next build, such as {@code setOption("aggregation", "max")}.
     *
     * @param name {@code k}, {@code scorer}, {@code binarize}, {@code aggregation}, {@code seed} or {@code threads}
     * @param values one, or none for the default
     */
    public void setOption(String name, String... values) {
        settings.set(name, values);
    }

    /** Selects with a ranker of your own in the next build. Messages and model files call it {@code name}. */
    public void setRanker(String name, LocalRanker ranker) {
        settings.ranker(name, ranker);
    }

    /** Selects one set for all labels with a ranker of your own in the next build. */
    public void setRanker(String name, GlobalRanker ranker) {
        settings.ranker(name, ranker);
    }

    @Override
    public MultiLabelLearner makeCopy() {
        GlobalFeatureSelection copy = WekaObjects.copy(this);
        settings.shareRankerWith(copy.settings);
        return copy;
    }

    /** Each selected feature with its aggregated score, best first. */
    public Map<String, Double> getSelectedFeatures() {
        if (!isModelInitialized()) {
            throw new ModelInitializationException("The model has not been trained. Call build first.");
        }
        return selected;
    }

    /** What the command line would have printed as warnings during the last build. */
    public List<String> getNotices() {
        return notices.messages();
    }

    // MULAN's learners declare no narrower exception.
    @Override
    protected void buildInternal(MultiLabelInstances data) throws Exception {
        notices = new Notices();
        Options options = settings.options().with(SelectOptions.SCOPE, Scope.GLOBAL);
        Job job = new Job(options, notices);
        SelectOptions.noticeIdleAggregation(options, job);
        Dataset dataset = MulanView.toDataset(data, job);
        Selection selection = SelectOptions.select(new Selector(dataset), options, job);
        Selection.noticeConstant(selection.constantLabels(), "in the training rows", job);
        if (selection.global().size() == 0) {
            throw new InputException("No label has both classes, so no feature can be scored. Check the labels.");
        }
        selected = MulanView.named(
                selection.global(), feature -> dataset.feature(feature).name());

        Instances all = data.getDataSet();
        projection = new Projection(all, selected.keySet(), labelIndices);
        learner.build(new MultiLabelInstances(projection.apply(all), data.getLabelsMetaData()));
    }

    @Override
    protected MultiLabelOutput makePredictionInternal(Instance instance) throws Exception {
        return learner.makePrediction(projection.apply(instance));
    }

    @Override
    public TechnicalInformation getTechnicalInformation() {
        return MulanView.paper();
    }

    /** What Weka's and MULAN's help shows. It overrides nothing in MULAN 1.5 and later. */
    public String globalInfo() {
        return "Builds a multi-label learner on the one set of features that is best for all labels together.";
    }
}
