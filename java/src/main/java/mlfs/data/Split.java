package mlfs.data;

import java.util.AbstractList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/** The training and the test rows of one fold. */
public record Split(int[] train, int[] test) {
    /** MULAN's folds, row order included: Weka's {@code randomize}, then {@code trainCV} and {@code testCV}. */
    public static List<Split> shuffled(int rows, int folds, long seed) {
        int[] order = shuffledRows(rows, new Random(seed));
        int[] foldOf = new int[rows];
        int next = 0;
        for (int fold = 0; fold < folds; fold++) {
            for (int i = 0; i < rows / folds + (fold < rows % folds ? 1 : 0); i++) {
                foldOf[order[next++]] = fold;
            }
        }
        return of(order, foldOf, folds);
    }

    static int[] shuffledRows(int rows, Random random) {
        int[] order = IntStream.range(0, rows).toArray();
        for (int last = rows - 1; last > 0; last--) {
            int other = random.nextInt(last + 1);
            int row = order[other];
            order[other] = order[last];
            order[last] = row;
        }
        return order;
    }

    /** The folds for each row's fold number, with the rows in the given order. A row of no fold only trains. */
    public static List<Split> of(int[] order, int[] foldOf, int folds) {
        // Made on demand, or leave-one-out would hold the square of the rows.
        return new AbstractList<>() {
            @Override
            public Split get(int fold) {
                return new Split(
                        IntStream.of(order).filter(row -> foldOf[row] != fold).toArray(),
                        IntStream.of(order).filter(row -> foldOf[row] == fold).toArray());
            }

            @Override
            public int size() {
                return folds;
            }
        };
    }
}
