package mlfs.data;

import java.util.AbstractList;
import java.util.BitSet;
import java.util.List;
import java.util.RandomAccess;
import java.util.regex.Pattern;

/**
 * Features that a file only numbers, named as f7. Each is made when it is asked for, since hashed or sampled data has
 * millions of them, nearly all empty.
 */
public final class NumberedFeatures extends AbstractList<Feature> implements RandomAccess {
    private static final String PREFIX = "f";
    private static final Pattern NAME = Pattern.compile(PREFIX + "\\d{1,9}");

    private final int[] numbers;
    private final BitSet numeric;

    /** {@code numeric} holds the positions of the features that are not just 0 and 1. */
    public NumberedFeatures(int[] numbers, BitSet numeric) {
        this.numbers = numbers.clone();
        this.numeric = (BitSet) numeric.clone();
    }

    /** An unchangeable list of the features, which does not make numbered ones. */
    static List<Feature> copyOf(List<Feature> features) {
        return features instanceof NumberedFeatures ? features : List.copyOf(features);
    }

    NumberedFeatures withNumeric(BitSet positions) {
        NumberedFeatures changed = new NumberedFeatures(numbers, numeric);
        changed.numeric.or(positions);
        return changed;
    }

    /** The number in a name such as f7, or -1. */
    public static int number(String name) {
        return NAME.matcher(name).matches() ? Integer.parseInt(name.substring(PREFIX.length())) : -1;
    }

    @Override
    public Feature get(int index) {
        String name = PREFIX + numbers[index];
        return numeric.get(index) ? Feature.numeric(name) : Feature.zeroOne(name);
    }

    @Override
    public int size() {
        return numbers.length;
    }
}
