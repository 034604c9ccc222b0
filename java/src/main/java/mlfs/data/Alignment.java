package mlfs.data;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import mlfs.common.InputException;
import mlfs.common.Job;
import mlfs.common.Spelling;
import mlfs.data.text.TokenKind;
import mlfs.data.text.Vocabulary;

/** Puts new rows into the columns that a model was trained on, matching columns and nominal values by name. */
public final class Alignment {
    private static final int NAMES_SHOWN = 5;

    private final Schema schema;
    private final int[] needed;
    private final Map<String, int[]> wordsByText = new LinkedHashMap<>();
    private final Map<String, Vocabulary> vocabularies = new ConcurrentHashMap<>();

    /** An alignment for many batches of rows, which indexes the needed words once. Threads can share it. */
    public Alignment(Schema schema, BitSet neededFeatures) {
        this.schema = schema;
        this.needed = neededFeatures.stream()
                .filter(index -> index < schema.features().size())
                .toArray();
        IntStream.of(needed)
                .filter(index -> feature(index).isWord())
                .boxed()
                .collect(Collectors.groupingBy(index -> feature(index).textColumn()))
                .forEach((text, words) -> wordsByText.put(
                        text, words.stream().mapToInt(Integer::intValue).toArray()));
    }

    /** Aligns one dataset: see {@link #apply}. */
    public static Dataset to(Schema schema, BitSet neededFeatures, Dataset data, Job job) {
        return data.schema() == schema ? data : new Alignment(schema, neededFeatures).apply(data, job);
    }

    /**
     * The data in exactly the schema. Absent labels are missing. Features that are not needed are left at zero,
     * whether the data has them or not. Words come from the aside that holds the raw text under its column's name,
     * and without one from the data's own word features.
     */
    public Dataset apply(Dataset data, Job job) {
        if (data.schema() == schema) {
            return data;
        }
        Column[] columns = new Column[schema.features().size()];
        wordsByText.forEach((text, words) -> {
            if (data.asides().containsKey(text)) {
                List<Column> found = vocabularies
                        .computeIfAbsent(text, key -> new Vocabulary(features(words)))
                        .columns(data.asides().get(text), job);
                for (int word = 0; word < words.length; word++) {
                    columns[words[word]] = found.get(word);
                }
            }
        });
        int[] rest =
                IntStream.of(needed).filter(index -> columns[index] == null).toArray();
        if (rest.length > 0) {
            matchByName(rest, data, columns, job);
        }
        List<Column> features = Arrays.asList(columns);
        features.replaceAll(column -> column == null ? Column.EMPTY : column);
        return new Dataset(
                data.name(), schema, data.rowCount(), features, labels(schema, data), data.weights(), data.asides());
    }

    private Feature feature(int index) {
        return schema.features().get(index);
    }

    private List<Feature> features(int[] indexes) {
        return IntStream.of(indexes).mapToObj(this::feature).toList();
    }

    private void matchByName(int[] indexes, Dataset data, Column[] columns, Job job) {
        List<Feature> given = data.schema().features();
        Map<String, Integer> byName = new HashMap<>();
        IntStream.of(indexes).forEach(index -> byName.put(feature(index).name(), -1));
        for (int index = 0; index < given.size(); index++) {
            byName.replace(given.get(index).name(), -1, index);
        }
        List<Feature> unmatched = new ArrayList<>();
        for (int index : indexes) {
            Feature wanted = feature(index);
            int found = byName.get(wanted.name());
            if (found < 0) {
                unmatched.add(wanted);
            } else {
                requireSameWidth(wanted.input(), given.get(found).input(), data);
                columns[index] =
                        convert(wanted, given.get(found), data.features().get(found), data.rowCount(), job);
            }
        }
        if (!unmatched.isEmpty()) {
            requireOnlyUnusedWords(unmatched, data, job);
        }
    }

    private static void requireSameWidth(InputColumn wanted, InputColumn given, Dataset data) {
        if (wanted.kind() == Kind.VECTOR && given.kind() == Kind.VECTOR && wanted.width() != given.width()) {
            throw new InputException(data.name() + " has vectors of " + given.width() + " numbers in '" + given.name()
                    + "', but the model was trained on " + wanted.width() + ". Make them as in training.");
        }
    }

    /** Data that has other words of a text, or other items of a list, has no column for one that no row has. */
    private static void requireOnlyUnusedWords(List<Feature> unmatched, Dataset data, Job job) {
        Map<String, Set<TokenKind>> kinds = data.schema().features().stream()
                .filter(Feature::isWord)
                .collect(Collectors.groupingBy(
                        Feature::textColumn, Collectors.mapping(TokenKind::of, Collectors.toSet())));
        Set<String> lists = data.schema().features().stream()
                .filter(feature -> feature.kind() == Kind.LIST)
                .map(feature -> feature.input().name())
                .collect(Collectors.toSet());
        List<String> absent = new ArrayList<>();
        for (Feature wanted : unmatched) {
            if (wanted.kind() == Kind.LIST && lists.contains(wanted.input().name())) {
                continue;
            }
            Set<TokenKind> given = kinds.get(wanted.textColumn());
            if (given == null) {
                absent.add(wanted.input().name());
            } else if (!given.contains(TokenKind.of(wanted))) {
                job.notice("The model reads " + TokenKind.of(wanted) + " of the text '" + wanted.textColumn()
                        + "', but the rows have none as columns, so they count as absent. Give the raw text.");
            }
        }
        if (!absent.isEmpty()) {
            List<String> names =
                    data.schema().features().stream().map(Feature::name).toList();
            throw absentFeatures(data.name(), absent, names);
        }
    }

    /** The error for data that lacks columns which a model needs. */
    public static InputException absentFeatures(String source, List<String> absent, List<String> present) {
        List<String> names = absent.stream().distinct().toList();
        String shown = names.stream().limit(NAMES_SHOWN).collect(Collectors.joining("', '", "'", "'"));
        String more = names.size() > NAMES_SHOWN ? " and " + (names.size() - NAMES_SHOWN) + " more" : "";
        return new InputException(source + " lacks " + (names.size() == 1 ? "the column " : "the columns ") + shown
                + more + ", which the model needs. Columns are matched by name: add or rename "
                + (names.size() == 1 ? "it." : "them.") + Spelling.suggestion(names.get(0), present));
    }

    private static List<Column> labels(Schema schema, Dataset data) {
        if (data.hierarchy() == schema.labels()) {
            return data.labels();
        }
        Map<String, Integer> byName = positions(data.hierarchy().names());
        List<String> names = schema.labels().names();
        Column unknown = byName.keySet().containsAll(names) ? null : Cells.allMissing(data.rowCount());
        return names.stream()
                .map(name -> byName.containsKey(name) ? data.labels().get(byName.get(name)) : unknown)
                .toList();
    }

    private static Map<String, Integer> positions(List<String> names) {
        Map<String, Integer> positions = new HashMap<>();
        for (int i = 0; i < names.size(); i++) {
            positions.putIfAbsent(names.get(i), i);
        }
        return positions;
    }

    /** The cells of a column that was {@code given} as one type, in the type and the values that are wanted. */
    public static Column convert(Feature wanted, Feature given, Column cells, int rowCount, Job job) {
        if (wanted.values().equals(given.values())) {
            return cells;
        }
        if (given.isNumeric()) {
            return fromNumbers(wanted, cells, rowCount, job);
        }
        Map<String, Integer> exact = positions(wanted.values());
        Map<String, Integer> loose =
                positions(wanted.values().stream().map(Cells::loosely).toList());
        int[] firstRows = Cells.firstRows(cells, given.values().size(), rowCount);
        double[] recoded = new double[firstRows.length];
        for (int index = 0; index < recoded.length; index++) {
            if (firstRows[index] < 0) {
                continue;
            }
            String value = given.values().get(index);
            double number = Cells.numberOrFlag(value);
            if (wanted.isNumeric() && !Double.isFinite(number)) {
                throw new InputException("Column '" + wanted.name() + "' held numbers in training, but now has '"
                        + value + "'. Give a number, or ? if it is unknown.");
            } else if (wanted.isNumeric()) {
                recoded[index] = number;
            } else if (wanted.isZeroOne() && !Double.isNaN(number)) {
                recoded[index] = number == 0 ? 0 : 1;
            } else {
                Integer known = exact.getOrDefault(value, loose.get(Cells.loosely(value)));
                recoded[index] = known == null ? unseen(wanted, job) : known;
            }
        }
        return Cells.recode(cells, recoded, rowCount);
    }

    private static Column fromNumbers(Feature wanted, Column cells, int rowCount, Job job) {
        if (wanted.isZeroOne() && cells.isBinary()) {
            return cells;
        }
        Map<Double, Integer> indexes = new HashMap<>(Map.of(0.0, 0));
        List<String> values = new ArrayList<>(List.of("0"));
        Column.Builder nominal = new Column.Builder();
        for (int entry = 0; entry < cells.size(); entry++) {
            double cell = cells.value(entry);
            if (!Double.isNaN(cell)) {
                cell = indexes.computeIfAbsent(wanted.isZeroOne() ? 1 : cell, number -> {
                    values.add(Cells.text(number));
                    return values.size() - 1;
                });
            }
            nominal.add(cells.rows()[entry], cell);
        }
        return convert(wanted, Feature.nominal(wanted.name(), values), nominal.build(), rowCount, job);
    }

    /** The notice names no value, so that a long stream of new values gives one notice and holds no memory. */
    private static double unseen(Feature feature, Job job) {
        job.notice("Column '" + feature.name() + "' has values that were not in the training data."
                + " They count as missing.");
        return Double.NaN;
    }
}
