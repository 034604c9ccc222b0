package mlfs.learning.tuning.panel;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import mlfs.common.Order;

/** What one fold's search chooses from. Regressors are screened by what each tells alone, and numbered anew. */
final class Offers {
    /** A text, or any other wide column, is judged by so many of its regressors. Labels may then use them all. */
    private static final int MOST_IN_OFFER = 50;

    /** The regressors that the offers name. */
    final List<Regressor> regressors = new ArrayList<>();

    final List<Offer> open = new ArrayList<>();

    /** The regressors of the columns that are forced in. */
    final int[] kept;

    private final EncodedColumns encoded;
    private final double[] alone;
    private final int[] numbers;

    /** {@code mostRegressors} bounds the search's memory: beyond it the least telling columns are not offered. */
    Offers(EncodedColumns encoded, BitSet forced, Targets targets, Purse purse, int mostRegressors) {
        this.encoded = encoded;
        alone = new double[encoded.regressors().size()];
        double[] products = new double[targets.size()];
        Arrays.setAll(alone, index -> {
            double square = targets.multiply(encoded.regressors().get(index), products);
            return LeastSquares.square(products, products.length) / (square + LeastSquares.RIDGE);
        });
        numbers = new int[alone.length];
        Arrays.fill(numbers, -1);
        kept = forced.stream()
                .flatMap(column -> encoded.isText(column)
                        ? Arrays.stream(offer(column).regressors())
                        : encoded.of(column).map(this::number))
                .toArray();
        double[] byColumn = IntStream.range(0, encoded.size())
                .mapToDouble(column -> encoded.of(column)
                        .mapToDouble(index -> alone[index])
                        .max()
                        .orElse(0))
                .toArray();
        Map<Integer, List<Integer>> groups = new LinkedHashMap<>();
        for (int column : Order.highest(byColumn, byColumn.length)) {
            if (!forced.get(column)
                    && encoded.of(column).count() > 0
                    && regressors.size() < mostRegressors + kept.length) {
                open.add(offer(column));
                groups.computeIfAbsent(purse.group(column), group -> new ArrayList<>())
                        .add(column);
            }
        }
        groups.values().stream()
                .filter(columns -> columns.size() > 1)
                .forEach(columns -> open.add(
                        offer(columns.stream().mapToInt(Integer::intValue).toArray())));
    }

    void add(Pairs.Pair pair) {
        open.add(new Offer(pair.columns(), new int[] {regressors.size()}, pair.among()));
        regressors.add(pair.product());
    }

    private Offer offer(int... columns) {
        int[] all = IntStream.of(columns).flatMap(encoded::of).toArray();
        int[] best = Order.highest(
                IntStream.of(all).mapToDouble(index -> alone[index]).toArray(), MOST_IN_OFFER);
        return new Offer(
                columns, IntStream.of(best).map(place -> number(all[place])).toArray(), all.length);
    }

    private int number(int index) {
        if (numbers[index] < 0) {
            numbers[index] = regressors.size();
            regressors.add(encoded.regressors().get(index));
        }
        return numbers[index];
    }
}
