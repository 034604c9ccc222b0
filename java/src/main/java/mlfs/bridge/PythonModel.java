package mlfs.bridge;

import com.fasterxml.jackson.core.type.TypeReference;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import mlfs.common.Json;
import mlfs.data.Column;
import mlfs.learning.BinaryModel;
import mlfs.learning.ConstantModel;
import mlfs.learning.Model;

/**
 * Stands for a fitted scikit-learn classifier. No model file holds one: a pickle has the rest of the model as such a
 * file, and the classifiers beside it.
 *
 * @param number its place in Python's list of fitted classifiers
 */
public record PythonModel(String learner, String label, int number) implements BinaryModel {
    @Override
    public double[] probabilities(List<Column> features, int rowCount) {
        return rowCount == 0 ? new double[0] : Callback.predict(learner, label, number, features, rowCount);
    }

    /** The JSON of every node's {@code PythonModel}, with null for a node of another kind. */
    public static String places(Model model) {
        List<PythonModel> places = new ArrayList<>();
        model.withBinaryModels(own -> {
            places.add(own instanceof PythonModel python ? python : null);
            return own;
        });
        return Json.of(places);
    }

    static Model detach(Model model) {
        return model.withBinaryModels(own -> own instanceof PythonModel ? new ConstantModel(0) : own);
    }

    static Model attach(Model model, String places) {
        Iterator<PythonModel> stored =
                Requests.read(places, new TypeReference<List<PythonModel>>() {}).iterator();
        return model.withBinaryModels(own -> Objects.requireNonNullElse(stored.next(), own));
    }
}
