package mlfs.selection;

import java.util.Arrays;

/** Keeps the best of the features that are offered in any order. It is a heap with the worst of them on top. */
public final class BestFeatures {
    private final int[] features;
    private final double[] keys;
    private final double[] scores;
    private final Ties ties;
    private int size;

    BestFeatures(int depth, Ties ties) {
        this.ties = ties;
        features = new int[depth];
        keys = new double[depth];
        scores = new double[depth];
    }

    /** Whether the feature is among the best so far. */
    public boolean admits(int feature, double score) {
        return size < features.length || size > 0 && isWorse(0, feature, ties.key(score));
    }

    /** Adds a feature that it {@link #admits}. */
    public void add(int feature, double score) {
        double key = ties.key(score);
        if (size == features.length) {
            sink(feature, key, score);
            return;
        }
        int at = size++;
        while (at > 0 && !isWorse((at - 1) / 2, feature, key)) {
            move((at - 1) / 2, at);
            at = (at - 1) / 2;
        }
        set(at, feature, key, score);
    }

    /** Empties the heap into a ranking. */
    Ranking ranking() {
        int count = size;
        while (size > 1) {
            int last = --size;
            int feature = features[last];
            double key = keys[last];
            double score = scores[last];
            move(0, last);
            sink(feature, key, score);
        }
        return new Ranking(Arrays.copyOf(features, count), Arrays.copyOf(scores, count));
    }

    private void sink(int feature, double key, double score) {
        int at = 0;
        for (int child = 1; child < size; child = 2 * at + 1) {
            if (child + 1 < size && isWorse(child + 1, features[child], keys[child])) {
                child++;
            }
            if (!isWorse(child, feature, key)) {
                break;
            }
            move(child, at);
            at = child;
        }
        set(at, feature, key, score);
    }

    private boolean isWorse(int at, int feature, double key) {
        return keys[at] < key || keys[at] == key && features[at] > feature;
    }

    private void move(int from, int to) {
        set(to, features[from], keys[from], scores[from]);
    }

    private void set(int at, int feature, double key, double score) {
        features[at] = feature;
        keys[at] = key;
        scores[at] = score;
    }
}
