package mlfs.data.text;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import mlfs.common.Job;
import mlfs.common.Spelling;
import mlfs.data.Column;
import mlfs.data.Dataset;
import mlfs.data.Feature;
import mlfs.data.InputColumn;

/** The 0/1 features that a column of raw text gives, sorted by name, with their cells. */
public record TextFeatures(List<Feature> features, List<Column> columns) {
    private record Scanned(TermTable table, Occurrences occurrences) {}

    private record Kept(String term, int number) {}

    /** Gives a notice for each term that the recipe expects and no text has. */
    public static TextFeatures of(String column, List<String> texts, TextRecipe recipe, Job job) {
        TextFeatures made = make(column, texts, recipe, job);
        for (String typed : recipe.expected()) {
            if (!ForbiddenTerms.occurs(typed, texts, job)) {
                List<String> terms = made.features().stream().map(Feature::term).toList();
                job.notice("No row has " + column + ":" + typed + ", which " + TextOptions.IGNORE + " names."
                        + Spelling.suggestion(typed, terms));
            }
        }
        return made;
    }

    private static TextFeatures make(String column, List<String> texts, TextRecipe recipe, Job job) {
        List<Scanned> scanned = Slice.map(texts.size(), job, slice -> {
            TermTable table = new TermTable();
            TermScanner scanner = new TermScanner(Tokenizer.CURRENT, recipe.kinds(), recipe.longestRun());
            return new Scanned(table, Occurrences.in(texts, slice, scanner, table::add, job));
        });
        TermTable table = scanned.get(0).table();
        scanned.stream().skip(1).forEach(other -> other.occurrences().renumber(table.addAll(other.table())));
        List<Occurrences> occurrences =
                scanned.stream().map(Scanned::occurrences).toList();

        int[] counts = Occurrences.counts(occurrences, table.size());
        ForbiddenTerms forbidden = new ForbiddenTerms(recipe.forbidden());
        List<Kept> kept = IntStream.range(0, counts.length)
                .filter(number -> counts[number] >= recipe.minCount())
                .mapToObj(number -> new Kept(table.term(number), number))
                .filter(candidate -> !forbidden.test(candidate.term()))
                .sorted(Comparator.comparing(Kept::term))
                .toList();
        int[] places = new int[counts.length];
        Arrays.fill(places, TermTable.ABSENT);
        for (int place = 0; place < kept.size(); place++) {
            places[kept.get(place).number()] = place;
        }
        occurrences.forEach(slice -> slice.renumber(places));
        InputColumn input = InputColumn.text(column, Tokenizer.CURRENT);
        return new TextFeatures(
                kept.stream().map(term -> Feature.presence(input, term.term())).toList(),
                Occurrences.columns(occurrences, kept.size()));
    }

    /** The text columns that have given features to the data, and whose raw text it still holds. */
    public static List<String> rawColumns(Dataset data) {
        return data.schema().features().stream()
                .map(Feature::textColumn)
                .distinct()
                .filter(column -> column != null && data.asides().containsKey(column))
                .toList();
    }

    /**
     * The data with the features of each of its {@link #rawColumns} made again, from these rows alone and by that
     * column's recipe. They stand where the column's first feature stood.
     */
    public static Dataset remake(Dataset data, Function<String, TextRecipe> recipes, Job job) {
        Set<String> raw = new HashSet<>(rawColumns(data));
        Set<String> made = new HashSet<>();
        List<Feature> features = new ArrayList<>();
        List<Column> columns = new ArrayList<>();
        for (int index = 0; index < data.featureCount(); index++) {
            String column = data.feature(index).textColumn();
            if (!raw.contains(column)) {
                features.add(data.feature(index));
                columns.add(data.features().get(index));
            } else if (made.add(column)) {
                TextFeatures text = make(column, data.asides().get(column), recipes.apply(column), job);
                features.addAll(text.features());
                columns.addAll(text.columns());
            }
        }
        return data.withFeatures(features, columns);
    }
}
