package mlfs.data;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.DoubleSupplier;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class RowGroupsTest {
    private final Random random = new Random(0);

    private static Dataset numbers(double[]... columns) {
        List<Feature> features = IntStream.range(0, columns.length)
                .mapToObj(index -> Feature.numeric("x" + index))
                .toList();
        return new Dataset(
                "numbers",
                new Schema(features, Hierarchy.flat(List.of("y"))),
                columns[0].length,
                Stream.of(columns).map(Column::of).toList(),
                List.of(Column.EMPTY));
    }

    private static Dataset texts(List<String> cells, List<String> authors) {
        Schema schema = new Schema(List.of(Feature.word("text", "a")), Hierarchy.flat(List.of("y")));
        return new Dataset("texts", schema, cells.size(), List.of(Column.EMPTY), List.of(Column.EMPTY))
                .withAsides(Map.of("text", cells, "author", authors));
    }

    private static double[] drawn(int rows, DoubleSupplier cell) {
        return DoubleStream.generate(cell).limit(rows).toArray();
    }

    private static double[] twice(double[] cells) {
        return DoubleStream.concat(DoubleStream.of(cells), DoubleStream.of(cells))
                .toArray();
    }

    @Test
    void equalTextsJoinEachOtherAndTheUsersGroupsButBlankOnesDoNot() {
        Dataset data = texts(List.of("a b", "", "b a", "a b ", "", "c"), List.of("p", "q", "r", "s", "t", "s"));
        assertThat(RowGroups.of(data, null)).containsExactly(0, 1, 2, 0, 3, 4);
        assertThat(RowGroups.of(data, "author")).containsExactly(0, 1, 2, 0, 3, 0);
    }

    @Test
    void rowsWithTheSameContinuousCellsAreCopiesWhateverTheirCategories() {
        Dataset data = numbers(
                twice(drawn(50, random::nextGaussian)),
                twice(drawn(50, random::nextGaussian)),
                drawn(100, () -> random.nextInt(3)));
        assertThat(RowGroups.of(data, null))
                .isEqualTo(IntStream.range(0, 100).map(row -> row % 50).toArray());
    }

    @Test
    void categoriesCoarseNumbersAndEmptyRowsMakeNoCopies() {
        double[][] categories = Stream.generate(() -> twice(drawn(200, () -> random.nextInt(4))))
                .limit(30)
                .toArray(double[][]::new);
        double[][] agesAndHeights = {
            drawn(400, () -> 20 + random.nextInt(50)), drawn(400, () -> 150 + random.nextInt(40))
        };
        double[][] mostlyEmpty = {drawn(400, random::nextGaussian), drawn(400, random::nextGaussian)};
        for (double[] column : mostlyEmpty) {
            Arrays.fill(column, 0, 100, 0);
            Arrays.fill(column, 100, 200, Double.NaN);
        }
        for (double[][] table : List.of(categories, agesAndHeights, mostlyEmpty)) {
            assertThat(RowGroups.of(numbers(table), null))
                    .isEqualTo(IntStream.range(0, 400).toArray());
        }
    }

    @Test
    void testRowsAreFoundAmongTheTrainingRows() {
        Dataset data = numbers(twice(drawn(50, random::nextGaussian)), twice(drawn(50, random::nextGaussian)));
        Dataset train = data.rows(IntStream.range(0, 30).toArray());
        assertThat(Copies.among(train, data.rows(new int[] {40, 55, 79, 80})).stream())
                .containsExactly(1, 2);
        Dataset known = texts(List.of("a", ""), List.of("", ""));
        assertThat(Copies.among(known, texts(List.of("", "b", "a"), List.of("", "", ""))).stream())
                .containsExactly(2);
    }

    @Test
    void equalDatesMakeNoCopies() {
        double[] days = twice(drawn(50, random::nextGaussian));
        List<Feature> dates = Stream.of("opened", "due")
                .map(name -> new Feature(name, List.of(), InputColumn.of(name, Kind.DATE)))
                .toList();
        Dataset data = numbers(days, days);
        assertThat(RowGroups.count(RowGroups.of(data.withFeatures(dates, data.features()), null)))
                .isEqualTo(100);
    }
}
