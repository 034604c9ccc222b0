package mlfs.selection.counting;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import mlfs.data.Column;
import mlfs.data.Dataset;
import mlfs.data.Feature;

/** Reduces features to zero or non-zero. */
public final class Presence {
    private Presence() {}

    /** The data with the chosen features reduced. Empty columns have nothing to reduce, and stay as they are. */
    public static Dataset of(Dataset data, Predicate<Feature> chosen) {
        List<Feature> features = new ArrayList<>(data.schema().features());
        List<Column> columns = new ArrayList<>(data.features());
        for (int index = 0; index < features.size(); index++) {
            if (columns.get(index).size() > 0 && chosen.test(features.get(index))) {
                features.set(index, Feature.zeroOne(features.get(index).name()));
                columns.set(index, columns.get(index).presence());
            }
        }
        return data.withFeatures(features, columns);
    }
}
