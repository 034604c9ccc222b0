package mlfs.explorer.result;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import mlfs.common.TextTable;
import mlfs.learning.ConstantModel;
import mlfs.learning.Model;
import mlfs.learning.Node;
import mlfs.learning.linear.LinearModel;
import mlfs.learning.weka.WekaModel;

/** One label's own model as text: Weka's own for its learners, and signed weights for a linear one. */
public final class LabelModelText {
    private LabelModelText() {}

    public static String of(Model model, int label) {
        OutputText text =
                new OutputText().heading("Model of " + model.schema().labels().name(label));
        Node node = model.node(label);
        if (node == null) {
            return text.add("This method makes one model for all labels, and none for each.")
                    .toString();
        }
        if (node.model() instanceof ConstantModel constant) {
            return text.add("The label had only one class, so its answer is always "
                            + Math.round(constant.probability()) + ".")
                    .toString();
        }
        text.add("Learner:    " + node.learner(), "Threshold:  " + TextTable.rounded(model.threshold(label)), "");
        if (node.model() instanceof WekaModel weka) {
            text.add(weka.classifier().toString().strip());
        } else if (node.model() instanceof LinearModel linear) {
            boolean weighted = model.features().weighting() != null;
            text.paragraph("A row's margin is the bias, plus each weight times the feature's "
                            + (weighted ? "weighted value, such as its tf-idf" : "value")
                            + ". A positive weight speaks for the label, and a negative one against it.")
                    .add("")
                    .table(List.of("feature", "weight"), weights(model, label, linear));
        }
        return text.toString();
    }

    private static List<List<?>> weights(Model model, int label, LinearModel linear) {
        List<List<?>> rows = new ArrayList<>(List.of(row("(bias)", linear.bias())));
        int[] columns = model.features(label).columns();
        for (int feature : model.features(label).features()) {
            int place = Arrays.binarySearch(columns, feature);
            String name = model.featureName(feature);
            double[] weights = linear.weights()[place];
            if (weights.length == 1) {
                rows.add(row(name, weights[0]));
            } else if (linear.bends(place)) {
                for (int knot = 0; knot < weights.length; knot++) {
                    rows.add(row(name + " adds at " + TextTable.rounded(linear.knots()[place][knot]), weights[knot]));
                }
            } else {
                List<String> values = model.schema().features().get(feature).values();
                for (int value = 0; value < weights.length; value++) {
                    rows.add(row(name + " = " + values.get(value), weights[value]));
                }
            }
        }
        return rows;
    }

    private static List<?> row(String name, double weight) {
        return List.of(name, String.format(Locale.ROOT, "%+.4g", weight));
    }
}
