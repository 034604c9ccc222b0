package mlfs.learning;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import mlfs.data.Feature;

/**
 * Where a model's columns stand in a matrix like the one that it was trained on.
 *
 * @param width the number of that matrix's columns
 * @param positions for each of the model's columns; {@link #FROM_TEXT} for one that the matrix does not have
 */
public record InputLayout(int width, int[] positions) {
    public static final int FROM_TEXT = -1;

    static InputLayout of(List<Feature> own, List<Feature> input) {
        Map<String, Integer> places = new HashMap<>();
        own.forEach(feature -> places.put(feature.name(), FROM_TEXT));
        for (int position = 0; position < input.size(); position++) {
            places.replace(input.get(position).name(), FROM_TEXT, position);
        }
        return new InputLayout(
                input.size(),
                own.stream().mapToInt(feature -> places.get(feature.name())).toArray());
    }

    InputLayout keeping(int[] columns) {
        return new InputLayout(
                width, IntStream.of(columns).map(column -> positions[column]).toArray());
    }
}
