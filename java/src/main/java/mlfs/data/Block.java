package mlfs.data;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * The features that one input column gives.
 *
 * @param features their rising indexes in the schema
 */
public record Block(InputColumn input, int[] features) {
    /** The blocks of some of the features, in the order of their first ones. */
    public static List<Block> of(List<Feature> all, IntStream indexes) {
        Map<String, List<Integer>> byColumn = new LinkedHashMap<>();
        indexes.forEach(index -> byColumn.computeIfAbsent(all.get(index).input().name(), name -> new ArrayList<>())
                .add(index));
        return byColumn.values().stream()
                .map(own -> new Block(
                        all.get(own.get(0)).input(),
                        own.stream().mapToInt(Integer::intValue).toArray()))
                .toList();
    }

    /** This block's features among all those of its schema. */
    public List<Feature> among(List<Feature> all) {
        return IntStream.of(features).mapToObj(all::get).toList();
    }
}
