package mlfs.io.assembly;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import mlfs.common.Job;
import mlfs.common.Options;
import mlfs.common.Spelling;
import mlfs.data.Column;
import mlfs.data.Dataset;
import mlfs.data.Feature;
import mlfs.data.Hierarchy;
import mlfs.data.InputColumn;
import mlfs.data.Kind;
import mlfs.data.LabelVocabulary;
import mlfs.data.RowSets;
import mlfs.io.ReadOptions;
import mlfs.io.source.InputLimit;
import mlfs.io.source.TextFile;
import mlfs.io.source.Wording;
import mlfs.io.table.Expected;
import mlfs.io.table.TableReader;
import mlfs.io.vocabulary.SkosFile;
import mlfs.io.vocabulary.VocabularyTable;

/** Gives a dataset's labels what {@code --vocabulary} says of them. */
public final class Vocabularies {
    private Vocabularies() {}

    /** The vocabulary that the options name, if any, with its tags written as those of the data are. */
    public static LabelVocabulary read(Dataset data, Options options, Job job) {
        if (!options.has(ReadOptions.VOCABULARY)) {
            return LabelVocabulary.NONE;
        }
        Path file = Path.of(options.get(ReadOptions.VOCABULARY));
        Options reading = options.only(List.of(ReadOptions.ENCODING));
        // Here XML can only be RDF.
        if (SkosFile.isOne(file) || TextFile.extension(file).equals("xml")) {
            return SkosFile.read(file, data.hierarchy().names(), reading, job).vocabulary();
        }
        OpenFile.checkReadable(file);
        boolean headed = TextFile.extension(file).matches("arff|jsonl?|ndjson|parquet|pq|feather");
        if (!headed) {
            reading = reading.with(ReadOptions.INPUT_FORMAT, FileFormat.CSV).with(ReadOptions.NO_HEADER, true);
        }
        try (OpenFile open = OpenFile.of(file, reading, Expected.TRAINING, Job.silent())) {
            return read(open.table(), headed, data, job);
        }
    }

    /** {@code headed} is false if the table's first row may be its header. */
    public static LabelVocabulary read(TableReader table, boolean headed, Dataset data, Job job) {
        List<InputColumn> vectors = data.schema().features().stream()
                .map(Feature::input)
                .filter(input -> input.kind() == Kind.VECTOR)
                .distinct()
                .toList();
        return VocabularyTable.read(table, headed, Set.copyOf(data.hierarchy().names()), vectors, job)
                .vocabulary();
    }

    /** The data with a label at the top for each further tag. No row has those, as far as its labels are known. */
    public static Dataset withLabelsOf(LabelVocabulary vocabulary, Dataset data) {
        Hierarchy old = data.hierarchy();
        Set<String> all = new LinkedHashSet<>(old.names());
        if (!all.addAll(vocabulary.entries().keySet())) {
            return data;
        }
        InputLimit.LABELS.check(all.size(), data.name());
        List<String> names = new ArrayList<>(all);
        if (old.names().equals(old.names().stream().sorted().toList())) {
            names.sort(null);
        }
        Column.Builder unknown = new Column.Builder();
        IntStream.of(data.labels().stream()
                        .map(Column::missingRows)
                        .reduce(RowSets::intersection)
                        .orElseThrow())
                .forEach(row -> unknown.add(row, Double.NaN));
        Column none = unknown.build();
        Map<String, Column> byName = new HashMap<>();
        IntStream.range(0, old.size())
                .forEach(label -> byName.put(old.name(label), data.labels().get(label)));
        return data.withLabels(
                Hierarchy.of(names, old.parentsByChild()).with(old.vocabulary()),
                names.stream().map(name -> byName.getOrDefault(name, none)).toList());
    }

    /** The data with what a vocabulary says of its labels, and a notice of those that it lacks. */
    public static Dataset named(Dataset data, LabelVocabulary vocabulary, Job job) {
        List<String> lacking = data.hierarchy().names().stream()
                .filter(tag -> !vocabulary.entries().containsKey(tag))
                .toList();
        if (!lacking.isEmpty()) {
            job.notice("The vocabulary lacks " + Wording.count(lacking.size(), "tag") + ", kept without a name: "
                    + Spelling.some(lacking) + "."
                    + Spelling.suggestion(lacking.get(0), vocabulary.entries().keySet()));
        }
        return data.withVocabulary(vocabulary.and(data.hierarchy().vocabulary()));
    }
}
