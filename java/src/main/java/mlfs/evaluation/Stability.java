package mlfs.evaluation;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * How alike the sets are that a method selects from different rows: the index of Nogueira, Sechidis and Brown (JMLR
 * 18, 2018, definition 4). It is 1 if the sets are all the same, and about 0 if they are drawn at random.
 */
public final class Stability {
    private Stability() {}

    /**
     * The mean over labels of the index of the label's sets. A fold in which the label keeps nothing is left out, and
     * so is a label with fewer than two sets or one that always keeps everything. NaN if no label is left.
     *
     * @param folds each fold's {@link FoldResult#selected}
     * @param features how many there were to choose from
     */
    public static double of(List<int[][]> folds, int features) {
        return Summary.of(IntStream.range(0, folds.get(0).length)
                        .mapToDouble(label -> ofSets(
                                folds.stream()
                                        .map(fold -> fold[label])
                                        .filter(set -> set.length > 0)
                                        .toList(),
                                features)))
                .mean();
    }

    private static double ofSets(List<int[]> sets, int features) {
        double count = sets.size();
        if (count < 2) {
            return Double.NaN;
        }
        int[] picks = sets.stream().flatMapToInt(Arrays::stream).toArray();
        Arrays.sort(picks);
        double variances = 0;
        int distinct = 0;
        int start = 0;
        for (int end = 1; end <= picks.length; end++) {
            if (end == picks.length || picks[end] != picks[start]) {
                double share = (end - start) / count;
                variances += count / (count - 1) * share * (1 - share);
                distinct++;
                start = end;
            }
        }
        double size = picks.length / count;
        // Folds of text see different words, so together they can pick more than any one of them had.
        return size >= features ? Double.NaN : 1 - variances / (size * (1 - size / Math.max(features, distinct)));
    }
}
