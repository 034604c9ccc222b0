package mlfs.io.blocks;

import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import mlfs.common.Job;
import mlfs.data.Cells;
import mlfs.data.Feature;
import mlfs.data.InputColumn;
import mlfs.io.ReadOptions;
import mlfs.io.source.Wording;
import mlfs.io.table.Field;
import mlfs.io.table.Typed;

/** A column of categories is one nominal feature. Its values are sorted, unless the source declares their order. */
final class CategoryBlock {
    private static final String NOT_AVAILABLE = "NA";
    private static final Pattern CODE = Pattern.compile("[A-Z]{2,5}");
    private static final Set<String> FLAGS = Set.of("true", "false", "yes", "no");

    private CategoryBlock() {}

    static List<Typed> read(InputColumn input, RawColumn cells, List<Feature> known, Job job) {
        boolean ordered = cells.field().indexesValues();
        Typed given = ordered
                ? new Typed(cells.field().asFeature(), cells.coded())
                : cells.text().spellings(cells.name());
        List<String> spellings = given.feature().values();
        // The usual spelling comes first, whether a row has it or not.
        int first = ordered || cells.text().usualCount() > 0 ? 0 : 1;
        List<String> occurring = spellings.subList(Math.min(first, spellings.size()), spellings.size());
        Predicate<String> missing = known.isEmpty()
                ? missingInTraining(input, cells, occurring, job)
                : missingInNewRows(input, known.get(0));
        List<String> present = occurring.stream().filter(missing.negate()).toList();
        // TRUE and Yes are spelled in lower case, as labels are.
        boolean flags = !ordered && present.stream().allMatch(value -> FLAGS.contains(value.toLowerCase(Locale.ROOT)));
        UnaryOperator<String> spelled = value -> flags && known.isEmpty() ? value.toLowerCase(Locale.ROOT) : value;
        List<String> values = ordered
                ? present
                : present.stream().map(spelled).distinct().sorted().toList();
        Map<String, Integer> indexes = new HashMap<>();
        values.forEach(value -> indexes.put(value, indexes.size()));
        double[] recoded = new double[Math.max(1, spellings.size())];
        for (int index = first; index < spellings.size(); index++) {
            String value = spellings.get(index);
            recoded[index] = missing.test(value) ? Double.NaN : indexes.get(spelled.apply(value));
        }
        return List.of(new Typed(
                new Feature(input.name(), values, input),
                Cells.recode(given.cells(), recoded, cells.table().rowCount())));
    }

    private static Predicate<String> missingInNewRows(InputColumn input, Feature trained) {
        return value -> input.isMissing(value) && !trained.values().contains(value);
    }

    private static Predicate<String> missingInTraining(
            InputColumn input, RawColumn cells, List<String> values, Job job) {
        List<String> given = cells.missingWords();
        if (cells.declaresWords()) {
            return value -> value.isEmpty() && cells.field().type() != Field.Type.NOMINAL || given.contains(value);
        }
        List<String> others =
                values.stream().filter(value -> !input.isMissing(value)).toList();
        if (!given.contains(NOT_AVAILABLE)
                && input.isMissing(NOT_AVAILABLE)
                && values.contains(NOT_AVAILABLE)
                && !others.isEmpty()
                && others.stream()
                        .allMatch(value ->
                                CODE.matcher(value).matches() && !FLAGS.contains(value.toLowerCase(Locale.ROOT)))) {
            job.notice("In " + Wording.quoted(cells.name()) + ", NA stands among codes such as " + others.get(0)
                    + ", and is read as one of them. If it means missing, add " + ReadOptions.MISSING + " NA");
            return value -> input.isMissing(value) && !value.equals(NOT_AVAILABLE);
        }
        return input::isMissing;
    }
}
