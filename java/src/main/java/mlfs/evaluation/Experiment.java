package mlfs.evaluation;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.List;
import java.util.stream.IntStream;
import mlfs.common.InputException;
import mlfs.common.Options;
import mlfs.data.Copies;
import mlfs.data.Dataset;
import mlfs.data.RowGroups;
import mlfs.data.Split;
import mlfs.data.Stratifier;
import mlfs.selection.Count;
import mlfs.selection.Selector;

/** The folds that a dataset is measured on: those of a repeated cross-validation, the user's own, or a test set. */
public final class Experiment {
    /** Fewer different texts than this, and than folds, are in effect categories, and may be dealt out as rows. */
    private static final int TOO_FEW_TO_BE_ITEMS = 10;

    private final Dataset data;
    private final Dataset test;
    private final Dataset validation;
    private final List<List<Split>> repeats;
    private final List<String> foldNames;

    private Experiment(
            Dataset data, Dataset test, Dataset validation, List<List<Split>> repeats, List<String> foldNames) {
        this.data = data;
        this.test = test;
        this.validation = validation;
        this.repeats = repeats;
        this.foldNames = foldNames;
    }

    /**
     * Copies of a row share a fold, as do the rows with equal values in the aside column {@code groups}, which may be
     * null. Without either, the folds are MULAN's.
     */
    public static Experiment crossValidation(Dataset data, Options options, String groups) {
        EvaluateOptions.check(options);
        checkMeasurable(data);
        int folds = options.get(EvaluateOptions.FOLDS);
        int[] groupOf = groupsFor(folds, data, groups);
        boolean grouped = groups != null || RowGroups.count(groupOf) < data.rowCount();
        boolean stratified = options.get(EvaluateOptions.STRATIFIED);
        List<List<Split>> repeats = new ArrayList<>();
        for (int repeat = 0; repeat < options.get(EvaluateOptions.REPEATS); repeat++) {
            long seed = (long) options.get(Options.SEED) + repeat;
            repeats.add(
                    stratified || grouped
                            ? Stratifier.folds(stratified ? data.labels() : List.of(), groupOf, folds, seed)
                            : Split.shuffled(data.rowCount(), folds, seed));
        }
        return new Experiment(data, null, null, repeats, null);
    }

    private static int[] groupsFor(int folds, Dataset data, String groups) {
        int[] groupOf = RowGroups.of(data, groups);
        if (RowGroups.count(groupOf) < Math.min(folds, TOO_FEW_TO_BE_ITEMS)) {
            groupOf = RowGroups.given(data, groups);
        }
        int units = RowGroups.count(groupOf);
        if (folds > units) {
            String unit = units < data.rowCount() ? " rows that are not copies of each other" : " rows";
            throw new InputException("--folds is " + folds + ", but " + data.name() + " has only " + units
                    + (groups == null ? unit : " groups in '" + groups + "'") + ". Use fewer folds, or more data.");
        }
        return groupOf;
    }

    /** The user's own splits. They need not cover the rows, and their test rows may overlap. */
    public static Experiment of(Dataset data, List<Split> splits) {
        checkMeasurable(data);
        UserFolds.check(splits, data.rowCount());
        return new Experiment(data, null, null, List.of(splits), null);
    }

    /** A fold for each distinct name, given one name a row. {@code source} is where errors say that they are from. */
    public static Experiment ofNamedFolds(Dataset data, List<String> foldOfRow, String source) {
        checkMeasurable(data);
        UserFolds folds = UserFolds.of(foldOfRow, data, source);
        return new Experiment(data, null, null, List.of(folds.splits()), folds.names());
    }

    /** This experiment, with every fold's model also measured on these rows. */
    public Experiment withValidation(Dataset rows) {
        checkMeasurable(rows);
        return new Experiment(data, test, rows, repeats, foldNames);
    }

    /** The test rows must have the training rows' schema. */
    public static Experiment holdOut(Dataset train, Dataset test) {
        checkMeasurable(test);
        return new Experiment(train, test, null, List.of(), null);
    }

    /** Refuses rows without any known label. */
    public static void checkMeasurable(Dataset rows) {
        if (!rows.hasGroundTruth()) {
            throw new InputException(rows.name() + " has no ground truth: its labels are absent or all missing, so"
                    + " nothing can be measured. If a column holds tags, name it with --label-list. Otherwise give"
                    + " rows with known labels, or use train and then predict.");
        }
    }

    /** How many of the tested rows have a copy among the rows that trained their model. */
    int testedCopies() {
        if (test != null) {
            return Copies.among(data, test).cardinality();
        }
        int[] groupOf = RowGroups.of(data, null);
        BitSet copies = new BitSet();
        for (Split split : RowGroups.count(groupOf) < groupOf.length ? repeats.get(0) : List.<Split>of()) {
            BitSet trained = new BitSet();
            IntStream.of(split.train()).forEach(row -> trained.set(groupOf[row]));
            IntStream.of(split.test()).filter(row -> trained.get(groupOf[row])).forEach(copies::set);
        }
        return copies.cardinality();
    }

    public Dataset data() {
        return data;
    }

    /** The rows that are predicted: the test set, or all of the data. */
    public Dataset predicted() {
        return test == null ? data : test;
    }

    /** The folds of one repeat. */
    public int foldsPerRepeat() {
        return test == null ? repeats.get(0).size() : 1;
    }

    /** The folds of all repeats. */
    public int size() {
        return foldsPerRepeat() * Math.max(1, repeats.size());
    }

    /** The user's name for a fold, or else its number from 1. */
    public String foldName(int index) {
        return foldNames == null ? Integer.toString(index + 1) : foldNames.get(index);
    }

    /** One fold, which ranks once for all the k that are expected. */
    public Fold fold(int index, Collection<Count> expected) {
        if (test != null) {
            return new Fold(
                    Selector.forSweep(data, expected),
                    test,
                    validation,
                    IntStream.range(0, test.rowCount()).toArray());
        }
        Split split = repeats.get(index / foldsPerRepeat()).get(index % foldsPerRepeat());
        return new Fold(
                Selector.forSweep(data.rows(split.train()), expected),
                data.rows(split.test()),
                validation,
                split.test());
    }
}
