package mlfs.mulan;

import java.util.List;
import java.util.Map;
import mlfs.common.InputException;
import mlfs.common.Job;
import mlfs.common.Options;
import mlfs.options.SelectOptions;
import mlfs.selection.BinaryInstances;
import mlfs.selection.LocalRanker;
import mlfs.selection.Selection;
import mlfs.selection.Selector;
import mulan.data.MultiLabelInstances;
import weka.attributeSelection.ASEvaluation;
import weka.core.Instance;
import weka.core.Instances;

/**
 * Each label's binary problem, reduced to its own features, for those who bring their own learner. Labels count from 0
 * in the order of their attributes.
 */
public final class LocalFeatureSelectionTransformation {
    private final Notices notices = new Notices();
    private final Instances source;
    private final Selection selection;
    private final Projection[] projections;

    /**
     * Ranks the features for every label.
     *
     * @param evaluator any Weka {@code AttributeEvaluator}
     * @param k how many features each label keeps
     */
    public LocalFeatureSelectionTransformation(MultiLabelInstances data, ASEvaluation evaluator, int k) {
        this(data, Settings.forSelecting().ranking(evaluator, k));
    }

    /**
     * Ranks the features for every label, with options as on the command line.
     *
     * @param options by name: {@code k}, {@code scorer}, {@code binarize}, {@code negatives}, {@code seed} or {@code
     *     threads}
     */
    public LocalFeatureSelectionTransformation(MultiLabelInstances data, Map<String, String> options) {
        this(data, settings(options));
    }

    /** Ranks the features for every label with a ranker of your own, which messages call {@code name}. */
    public LocalFeatureSelectionTransformation(MultiLabelInstances data, String name, LocalRanker ranker, int k) {
        this(data, Settings.forSelecting().ranker(name, ranker).set(SelectOptions.K.name(), Integer.toString(k)));
    }

    private LocalFeatureSelectionTransformation(MultiLabelInstances data, Settings settings) {
        Options options = settings.options();
        Job job = new Job(options, notices);
        source = new Instances(data.getDataSet(), 0);
        selection = SelectOptions.select(new Selector(MulanView.toDataset(data, job)), options, job);
        Selection.noticeConstant(selection.constantLabels(), "in the training rows", job);
        projections = new Projection[data.getNumLabels()];
    }

    private static Settings settings(Map<String, String> options) {
        Settings settings = Settings.forSelecting(SelectOptions.NEGATIVES);
        options.forEach(settings::set);
        return settings;
    }

    /**
     * The label's training set: its features in column order, then the label as the class, with values 0 and 1. It
     * has the rows where the label is known, and in a hierarchy only those that have its parent. A label with only
     * one class there has no features.
     */
    public Instances transformInstances(int label) {
        return BinaryInstances.of(selection.reduce(checked(label)), false);
    }

    /** An instance with the original attributes, in those of {@link #transformInstances}. Its class is missing. */
    public synchronized Instance transformInstance(Instance instance, int label) {
        if (projections[checked(label)] == null) {
            projections[label] = new Projection(
                    source, getSelectedFeatures(label).keySet(), new Instances(transformInstances(label), 0));
        }
        return projections[label].apply(instance);
    }

    /** Each of the label's features with its score, best first. */
    public Map<String, Double> getSelectedFeatures(int label) {
        return MulanView.named(selection.byLabel().get(checked(label)), this::name);
    }

    /** What the command line would have printed as warnings. */
    public List<String> getNotices() {
        return notices.messages();
    }

    private String name(int feature) {
        return selection.data().feature(feature).name();
    }

    private int checked(int label) {
        if (label < 0 || label >= projections.length) {
            throw new InputException("There is no label " + label + ". Count the labels from 0 to "
                    + (projections.length - 1) + ", not by their attribute indexes.");
        }
        return label;
    }
}
