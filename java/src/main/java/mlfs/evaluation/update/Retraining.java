package mlfs.evaluation.update;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import mlfs.common.InputException;
import mlfs.common.Job;
import mlfs.common.Option;
import mlfs.common.Options;
import mlfs.data.Column;
import mlfs.data.Dataset;
import mlfs.data.Feature;
import mlfs.data.Hierarchy;
import mlfs.data.LabelVocabulary;
import mlfs.data.Labels;
import mlfs.data.text.TextOptions;
import mlfs.evaluation.decision.KeptDecisions;
import mlfs.io.DataFiles;
import mlfs.io.ReadOptions;
import mlfs.io.assembly.Vocabularies;
import mlfs.io.labels.LabelNames;
import mlfs.io.table.MemoryTable;
import mlfs.learning.Learner;
import mlfs.learning.Model;
import mlfs.options.LearnOptions;
import mlfs.options.Recipes;
import mlfs.options.SelectOptions;
import mlfs.options.StoredOptions;
import mlfs.selection.Rankers;

/** Trains a model's next version, with its options, its hierarchy, its vocabulary and its decisions. */
public final class Retraining {
    /** Among a model's options, the labels that came after its first version, which older files never use. */
    private static final String ADDED_LABELS = "added-labels";

    /** Each group answers one question, so giving any of its options sets the old model's others aside. */
    private static final List<List<? extends Option<?>>> ALTERNATIVES = List.of(
            List.of(SelectOptions.K, LearnOptions.BUDGET),
            List.of(SelectOptions.SCORER, LearnOptions.BUDGET),
            List.of(LearnOptions.LEARNER, LearnOptions.BUDGET),
            ReadOptions.LABEL_LISTS);

    /** {@code changes} are sentences. */
    public record Result(Model model, List<String> changes) {}

    private final Model old;
    private final Options options;
    private final LabelNames renaming;
    private final Set<String> settled;

    /** {@code given} overrides the old model's options. Only if it is {@code trusted} may they name any Java class. */
    public Retraining(Model old, Options given, boolean trusted) {
        this.old = old;
        options = merged(old, given, trusted);
        Recipes.of(options);
        settled = new HashSet<>(old.schema().labels().names());
        old.provenance().options().getOrDefault(ADDED_LABELS, List.of()).forEach(settled::remove);
        renaming = new LabelNames(options);
        List.copyOf(settled).forEach(label -> settled.add(renaming.renamed(label)));
        if (StoredOptions.forbadeWords(old) && !StoredOptions.forbidsWords(options)) {
            throw new InputException("The old model was trained with words left out, and a model never holds those."
                            + " Give them again with " + TextOptions.IGNORE_WORDS + " or " + TextOptions.IGNORE
                            + ". An empty file of words allows them all.")
                    .about(TextOptions.IGNORE_WORDS, TextOptions.IGNORE);
        }
    }

    private static Options merged(Model old, Options given, boolean trusted) {
        Options stored = StoredOptions.all(old);
        for (List<? extends Option<?>> group : ALTERNATIVES) {
            for (Option<?> option : group.stream().anyMatch(given::has) ? group : List.<Option<?>>of()) {
                stored = stored.withAll(option, List.of());
            }
        }
        stored = revived(stored, LearnOptions.LEARNER, Learner.NAMES, trusted);
        stored = revived(stored, SelectOptions.SCORER, Rankers.names(), trusted);
        if (!stored.has(ReadOptions.TEXT)) {
            // A model that was fitted in Python may know its texts only by its features.
            stored = stored.withAll(
                    ReadOptions.TEXT,
                    old.schema().features().stream()
                            .filter(Feature::isWord)
                            .map(Feature::textColumn)
                            .distinct()
                            .toList());
        }
        Options merged = stored.with(given);
        // These two say how the old files are read, so more of them add to the old ones.
        for (Option<String> option : List.of(TextOptions.IGNORE, ReadOptions.RENAME_LABEL)) {
            merged = merged.withAll(
                    option,
                    Stream.concat(given.all(option).stream(), stored.all(option).stream())
                            .distinct()
                            .toList());
        }
        return merged;
    }

    /** A stored learner or scorer is only a text, and parsing it would run a class that the file names. */
    private static Options revived(Options stored, Option<?> option, List<String> named, boolean trusted) {
        List<String> texts = stored.has(option) ? stored.texts(option) : List.of();
        for (String text : texts) {
            if (!trusted && !named.contains(text) && !text.startsWith("l21 alpha=")) {
                throw new InputException("The old model's " + option + " is " + text + ", which is not one of the named"
                                + " ones and could run any code. Give " + option + " again.")
                        .about(option);
            }
        }
        return stored.withTexts(option, texts);
    }

    /** The old model's options, under those that were given. */
    public Options options() {
        return options;
    }

    /** A label that the first version lacked is unknown in each file that never uses it. */
    public Dataset read(List<Path> files, Job job) {
        boolean undeclared = !listsLabels()
                && DataFiles.columnNames(files.get(0), options).containsAll(labelNames())
                && DataFiles.declaredLabels(files.get(0), options).isEmpty();
        return withOldVocabulary(withOldHierarchy(DataFiles.read(files, reading(undeclared), this::isNew, job)), job);
    }

    /** The same for tables in memory. */
    public Dataset readTables(List<MemoryTable> tables, Job job) {
        return withOldVocabulary(
                withOldHierarchy(DataFiles.readTables(tables, reading(!listsLabels()), this::isNew, job)), job);
    }

    private boolean isNew(String label) {
        return !settled.contains(renaming.renamed(label)) && !settled.contains(label);
    }

    private boolean listsLabels() {
        return ReadOptions.listsLabels(options) || options.has(ReadOptions.LABELS);
    }

    private List<String> labelNames() {
        return old.schema().labels().names().stream().filter(settled::contains).toList();
    }

    /** A model does not remember the file or the count that declared its labels. */
    private Options reading(boolean byOldNames) {
        return byOldNames
                ? options.withAll(ReadOptions.LABELS, old.schema().labels().names())
                : options;
    }

    public Result train(Dataset data, Job job) {
        Model trained = Recipes.trainer(options).train(data, job);
        List<String> added =
                data.hierarchy().names().stream().filter(this::isNew).toList();
        KeptDecisions decisions = new KeptDecisions(old, successors(trained));
        Model model =
                decisions.applyTo(trained.withProvenance(trained.provenance().with(ADDED_LABELS, added)), job);
        List<String> changes = new ArrayList<>(Changes.between(old, trained));
        if (model.rule() != trained.rule()) {
            changes.add("Kept the decisions: " + String.join(" ", decisions.arguments()) + ".");
        }
        return new Result(model, changes);
    }

    /** By old label, its name in the next model. Of labels that are merged, only one has a successor. */
    private Map<String, String> successors(Model next) {
        Set<String> present = Set.copyOf(next.schema().labels().names());
        List<String> names = old.schema().labels().names();
        Set<String> taken = new HashSet<>(names);
        Map<String, String> successors = new LinkedHashMap<>();
        for (String name : names) {
            String now = renaming.among(present, name);
            if (present.contains(now) && (now.equals(name) || taken.add(now))) {
                successors.put(name, now);
            }
        }
        return successors;
    }

    /** Unless another is given. Its labels stay, with or without a row. */
    private Dataset withOldVocabulary(Dataset data, Job job) {
        LabelVocabulary kept =
                new LabelNames(options).apply(old.schema().labels().vocabulary());
        if (kept.isEmpty() || options.has(ReadOptions.VOCABULARY)) {
            return data;
        }
        boolean adds = ReadOptions.listsLabels(options)
                && !options.has(ReadOptions.LABELS)
                && !options.changes(ReadOptions.MIN_LABEL_COUNT);
        return Vocabularies.named(
                adds ? Vocabularies.withLabelsOf(kept, data) : data,
                data.hierarchy().vocabulary().and(kept),
                job);
    }

    /** The hierarchy may have come from a file, which the model does not remember. New labels stand at the top. */
    private Dataset withOldHierarchy(Dataset data) {
        Hierarchy before = old.schema().labels();
        if (before.isFlat() || !data.hierarchy().isFlat() || options.has(ReadOptions.LABELS)) {
            return data;
        }
        Map<String, Column> columns = new LinkedHashMap<>();
        Set<String> present = Set.copyOf(data.hierarchy().names());
        Map<String, Set<String>> parents = new LinkedHashMap<>();
        for (int label = 0; label < before.size(); label++) {
            String name = renaming.among(present, before.name(label));
            columns.put(name, Column.EMPTY);
            IntStream.of(before.parents(label))
                    .mapToObj(parent -> renaming.among(present, before.name(parent)))
                    .filter(parent -> !parent.equals(name))
                    .forEach(parents.computeIfAbsent(name, key -> new LinkedHashSet<>())::add);
        }
        IntStream.range(0, data.labelCount())
                .forEach(label ->
                        columns.put(data.hierarchy().name(label), data.labels().get(label)));
        Hierarchy joined = Hierarchy.of(List.copyOf(columns.keySet()), parents);
        return data.withLabels(
                joined.with(data.hierarchy().vocabulary()),
                Labels.withAncestors(joined, List.copyOf(columns.values())));
    }
}
