package mlfs.explorer.view;

import java.awt.Component;
import java.util.ArrayList;
import mlfs.common.InputException;
import mlfs.common.Job;
import mlfs.common.WekaObjects;
import mlfs.data.Column;
import mlfs.explorer.Runner;
import mlfs.explorer.result.LabelModelText;
import mlfs.explorer.result.Result;
import mlfs.explorer.widget.WekaViewers;
import mlfs.learning.Node;
import mlfs.learning.weka.WekaModel;
import weka.classifiers.evaluation.NominalPrediction;
import weka.classifiers.evaluation.Prediction;
import weka.classifiers.evaluation.ThresholdCurve;
import weka.core.Drawable;
import weka.core.Instances;

/** What a user can look at for one label of a result. */
record LabelActions(Result result, int label, Runner runner, Component parent) {
    static final String MODEL = "Show model";

    void showModel() {
        runner.start(
                "Showing the model",
                result.options(),
                job -> LabelModelText.of(result.model(job), label),
                (text, notices) -> WekaViewers.text(parent, title("Model"), text));
    }

    void showTree() {
        runner.start(
                "Drawing the tree",
                result.options(),
                this::graph,
                (graph, notices) -> WekaViewers.tree(parent, title("Tree"), graph));
    }

    void showThresholdCurve() {
        runner.start(
                "Drawing the curve",
                result.options(),
                this::thresholdCurve,
                (curve, notices) -> WekaViewers.thresholdCurve(parent, title("Threshold curve"), curve));
    }

    private String name() {
        return result.labels().name(label);
    }

    private String title(String what) {
        return what + " of " + name() + " (" + result.title() + ")";
    }

    private String graph(Job job) {
        Node node = result.model(job).node(label);
        if (node != null
                && node.model() instanceof WekaModel weka
                && weka.classifier() instanceof Drawable drawable
                && drawable.graphType() == Drawable.TREE) {
            return WekaObjects.call(() -> "The tree of '" + name() + "' cannot be drawn", drawable::graph);
        }
        throw new InputException("The model of '" + name() + "' is no tree. \"" + MODEL + "\" shows it as text."
                + " For trees, choose a learner such as j48.");
    }

    /** From the rows whose label is known, each with the confidence of the fold that tested it. */
    private Instances thresholdCurve(Job job) {
        Column truth = result.tested().rows().labels().get(label);
        ArrayList<Prediction> predictions = new ArrayList<>();
        result.tested()
                .replay(
                        batch -> {
                            for (int i = 0; i < batch.rows().length; i++) {
                                double actual = truth.at(batch.rows()[i]);
                                double confidence = batch.predictions().score(i, label);
                                if (!Double.isNaN(actual)) {
                                    predictions.add(
                                            new NominalPrediction(actual, new double[] {1 - confidence, confidence}));
                                }
                            }
                        },
                        job);
        if (predictions.stream().mapToDouble(Prediction::actual).distinct().count() < 2) {
            throw new InputException("A threshold curve needs tested rows with '" + name() + "' and without it."
                    + " Choose another label, or other test rows.");
        }
        return new ThresholdCurve().getCurve(predictions, 1);
    }
}
