package mlfs.explorer.result;

import java.util.List;
import java.util.Locale;
import mlfs.common.TextTable;
import mlfs.learning.ConstantModel;
import mlfs.learning.Effect;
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
        } else if (node.model() instanceof LinearModel) {
            text.paragraph("A positive weight speaks for the label, and a negative one against it:"
                            + " each unit of the term adds it to a row's margin. A shape says what a feature adds at"
                            + " some of its values.")
                    .add("")
                    .table(
                            List.of("term", "weight"),
                            Effect.of(model, label).stream()
                                    .<List<?>>map(LabelModelText::row)
                                    .toList());
        }
        return text.toString();
    }

    private static List<?> row(Effect effect) {
        return List.of(
                effect.term(),
                effect.shape() == null ? String.format(Locale.ROOT, "%+.4g", effect.weight()) : effect.shape());
    }
}
