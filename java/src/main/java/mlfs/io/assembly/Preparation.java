package mlfs.io.assembly;

import java.util.BitSet;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import mlfs.common.InputException;
import mlfs.common.Job;
import mlfs.common.Options;
import mlfs.data.Column;
import mlfs.data.Dataset;
import mlfs.data.LabelVocabulary;
import mlfs.data.Labels;
import mlfs.io.ReadOptions;
import mlfs.io.labels.LabelNames;
import mlfs.io.source.Wording;

/** The read options that apply whatever the format. */
public final class Preparation {
    private Preparation() {}

    static Dataset withTrueAncestors(Dataset data, Options options, IntFunction<String> places) {
        if (data.hierarchy().isFlat()) {
            return data;
        }
        if (!options.get(ReadOptions.ADD_ANCESTORS)) {
            try {
                Labels.checkAncestors(data, places);
            } catch (InputException orphan) {
                throw orphan.about(ReadOptions.ADD_ANCESTORS);
            }
            if (data.labels().stream().allMatch(Column::isBinary)) {
                return data;
            }
        }
        // An unknown parent of a positive label is no fault, and is known after all.
        List<Column> closed = Labels.withAncestors(data.hierarchy(), data.labels());
        return new Dataset(
                data.name(), data.schema(), data.rowCount(), data.features(), closed, data.weights(), data.asides());
    }

    /** The tree is cut before sampling, so that it does not depend on the seed. */
    public static Dataset forTraining(Dataset data, Options options, IntFunction<String> places, Job job) {
        if (data.rowCount() == 0 || data.featureCount() == 0 || data.labelCount() == 0) {
            throw new InputException(data.name() + " has " + Wording.count(data.rowCount(), "row") + ", "
                            + Wording.count(data.featureCount(), "feature") + " and "
                            + Wording.count(data.labelCount(), "label")
                            + ", but needs at least one of each. Check the data"
                            + " and the options that choose its columns. Free text gives features only with --text.")
                    .about(ReadOptions.TEXT);
        }
        LabelVocabulary vocabulary = Vocabularies.read(data, options, job);
        // Where each label has a column, those are all that the user has room for.
        Dataset all = ReadOptions.listsLabels(options) ? Vocabularies.withLabelsOf(vocabulary, data) : data;
        LabelNames renaming = new LabelNames(options);
        Dataset prepared = renaming.apply(withTrueAncestors(all, options, places), job);
        if (options.get(ReadOptions.DAG) == ReadOptions.Dag.TREE) {
            prepared = Labels.asTree(prepared);
        }
        if (options.has(ReadOptions.SAMPLE)) {
            prepared = sample(prepared, options.get(ReadOptions.SAMPLE), options.get(Options.SEED));
        }
        int least = options.get(ReadOptions.MIN_LABEL_COUNT);
        prepared = least == 0 ? prepared : withoutRareLabels(prepared, least, job);
        prepared = prepared.withVocabulary(renaming.apply(data.hierarchy().vocabulary()));
        return options.has(ReadOptions.VOCABULARY)
                ? Vocabularies.named(prepared, renaming.apply(vocabulary), job)
                : prepared;
    }

    /** Knuth's selection sampling, which keeps the order. */
    private static Dataset sample(Dataset data, int size, int seed) {
        if (size >= data.rowCount()) {
            return data;
        }
        Random random = new Random(seed);
        int[] rows = new int[size];
        for (int row = 0, taken = 0; taken < size; row++) {
            if (random.nextInt(data.rowCount() - row) < size - taken) {
                rows[taken++] = row;
            }
        }
        return data.rows(rows);
    }

    private static Dataset withoutRareLabels(Dataset data, int least, Job job) {
        BitSet kept = new BitSet();
        int most = 0;
        for (int label = 0; label < data.labelCount(); label++) {
            int count = data.labels().get(label).presentRows().length;
            kept.set(label, count >= least);
            most = Math.max(most, count);
        }
        if (kept.isEmpty()) {
            throw new InputException("--min-label-count " + least + " leaves no label of " + data.name()
                            + ": the most frequent has " + Wording.count(most, "row") + ". Give a lower count.")
                    .about(ReadOptions.MIN_LABEL_COUNT);
        }
        if (kept.cardinality() < data.labelCount()) {
            job.notice("Left out " + (data.labelCount() - kept.cardinality()) + " of " + data.labelCount()
                    + " labels, which have fewer than " + Wording.count(least, "row") + ".");
        }
        return data.withLabels(
                Labels.keep(data.hierarchy(), kept),
                kept.stream().mapToObj(data.labels()::get).toList());
    }
}
