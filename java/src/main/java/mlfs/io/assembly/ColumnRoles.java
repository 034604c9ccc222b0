package mlfs.io.assembly;

import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import mlfs.common.InputException;
import mlfs.common.Job;
import mlfs.common.Option;
import mlfs.common.Options;
import mlfs.data.Hierarchy;
import mlfs.data.Kind;
import mlfs.data.Labels;
import mlfs.data.text.TextOptions;
import mlfs.io.ReadOptions;
import mlfs.io.labels.LabelDeclaration;
import mlfs.io.labels.LabelList;
import mlfs.io.labels.Verdicts;
import mlfs.io.source.Wording;
import mlfs.io.table.Field;
import mlfs.io.table.TableHeader;
import mlfs.io.table.Wanted;

/** What each column of a training file is for. It is settled from the header alone, so that faults show at once. */
final class ColumnRoles {
    final TableHeader header;

    /** Null if each label has a column. */
    final LabelList labelList;

    /** The label columns; for a list of labels, those that a file declares, or null. */
    final Hierarchy labels;

    final BitSet text = new BitSet();
    final BitSet features = new BitSet();
    final Map<String, Integer> asides = new LinkedHashMap<>();

    final BitSet labelColumns = new BitSet();
    /** The kinds that the user gave. */
    final Map<Integer, Kind> kinds = new HashMap<>();
    /** For each column that gives no features and holds no labels, the reason. */
    final Map<Integer, String> leftOut = new HashMap<>();

    final RowFilter filter;
    /** The column that may hold verdicts on the tags, or {@link TableHeader#ABSENT}. */
    final int verdicts;

    /** Without {@code labelled} the table holds only features, as the X of a data frame does. */
    ColumnRoles(TableHeader header, Options options, boolean labelled, Job job) {
        this.header = header;
        filter = new RowFilter(header, options);
        for (ReadOptions.ColumnKind type : options.all(ReadOptions.TYPE)) {
            header.requireAll(List.of(type.column()), ReadOptions.TYPE).forEach(index -> kinds.put(index, type.kind()));
        }
        BitSet ignored = new BitSet();
        header.requireAll(options.all(ReadOptions.TEXT), ReadOptions.TEXT).forEach(text::set);
        List<String> ignoredColumns = options.all(ReadOptions.IGNORE).stream()
                .flatMap(typed -> TextOptions.namesIn(typed).stream().anyMatch(this::isWord)
                        ? TextOptions.namesIn(typed).stream()
                        : Stream.of(typed))
                .filter(typed -> !isWord(typed))
                .toList();
        ignoredColumns(ignoredColumns, options).forEach(ignored::set);
        for (Option<String> option : ReadOptions.ASIDES) {
            if (options.has(option)) {
                int index = header.require(options.get(option), option);
                asides.put(options.get(option), index);
                if (option == ReadOptions.GROUPS && isKept(index, options)) {
                    kinds.putIfAbsent(index, Kind.CATEGORY);
                } else {
                    leftOut.put(index, option.toString());
                }
            }
        }
        labelList = LabelList.required(header, options).orElse(null);
        verdicts = Verdicts.candidate(header, labelList);
        if (labelList == null) {
            labels = labelled ? labelColumns(options, ignored, job) : Hierarchy.flat(List.of());
            labels.names().forEach(name -> labelColumns.set(header.single(header.exactly(name))));
        } else {
            labels = LabelDeclaration.inNamedFile(options, job).orElse(null);
            labelList.columns().forEach(labelColumns::set);
        }
        refuseBoth(text, labelColumns, "holds labels, so --text would give them away");
        refuseBoth(text, ignored, "is named by both --text and --ignore");
        refuseBoth(ignored, labelColumns, "holds the labels, but --ignore names it");
        BitSet typed = new BitSet();
        kinds.forEach((index, kind) -> typed.set(index, kind != Kind.TEXT));
        refuseBoth(typed, labelColumns, "holds labels, but --type makes it a feature");
        refuseBoth(typed, text, "is a text, but --type gives it another kind");
        ignored.stream().forEach(index -> leftOut.put(index, ReadOptions.IGNORE.toString()));
        filter.columns().stream()
                .filter(filter::fixes)
                .forEach(index -> leftOut.putIfAbsent(index, ReadOptions.WHERE.toString()));
        features.set(0, header.fields().size());
        List.of(text, labelColumns).forEach(features::andNot);
        leftOut.keySet().forEach(features::clear);
        header.repeats().forEach((name, columns) -> {
            if (columns.stream().anyMatch(features::get)) {
                job.notice("Several columns are named " + Wording.quoted(name)
                        + ", and they are left out. Give each its own name to make it a feature.");
                columns.forEach(index -> leaveOut(index, "shares its name"));
            }
        });
    }

    private boolean isKept(int index, Options options) {
        return options.all(ReadOptions.KEEP).stream()
                .flatMap(typed -> Stream.concat(Stream.of(typed), Stream.of(typed.split(","))))
                .anyMatch(name -> header.find(name) == index);
    }

    void leaveOut(int index, String reason) {
        features.clear(index);
        leftOut.putIfAbsent(index, reason);
    }

    private List<Integer> ignoredColumns(List<String> typed, Options options) {
        try {
            return header.requireAll(typed, ReadOptions.IGNORE);
        } catch (InputException e) {
            if (text.isEmpty()) {
                throw e;
            }
            throw new InputException(
                    e.getMessage() + " To leave out a word, write " + options.get(ReadOptions.TEXT)
                            + ":WORD, or list words in a file for " + TextOptions.IGNORE_WORDS + ".",
                    e);
        }
    }

    /** Whether a name such as text:thanks is no column's, but that of a word in a text. */
    private boolean isWord(String typed) {
        return header.find(typed) == TableHeader.ABSENT
                && text.stream()
                        .mapToObj(index -> header.fields().get(index).name() + ":")
                        .anyMatch(prefix -> typed.regionMatches(true, 0, prefix, 0, prefix.length()));
    }

    private Hierarchy labelColumns(Options options, BitSet ignored, Job job) {
        Hierarchy declared =
                LabelDeclaration.of(header, options, job).orElseThrow(() -> LabelDeclaration.undeclared(header));
        if (ignored.isEmpty()) {
            return declared;
        }
        BitSet kept = new BitSet();
        for (int label = 0; label < declared.size(); label++) {
            kept.set(label, !ignored.get(header.exactly(declared.name(label))));
        }
        return Labels.keep(declared, kept);
    }

    private void refuseBoth(BitSet first, BitSet second, String fault) {
        first.stream().filter(second::get).findFirst().ifPresent(index -> {
            throw new InputException("Column "
                            + Wording.quoted(header.fields().get(index).name()) + " of " + header.file() + " " + fault
                            + ". Give it one role.")
                    .about(ReadOptions.TEXT, ReadOptions.IGNORE);
        });
    }

    /** The columns that describe a row, as against those of its labels and those that are ignored. */
    BitSet describing() {
        BitSet describing = (BitSet) features.clone();
        describing.or(text);
        asides.values().forEach(describing::set);
        if (labelList != null) {
            labelList.columns().forEach(describing::clear);
        }
        return describing;
    }

    /**
     * The columns to read, in a file with the same ones as this.
     *
     * @param all whether those without a role are wanted too
     */
    Wanted wanted(TableHeader other, boolean all) {
        BitSet asText = (BitSet) text.clone();
        asides.values().forEach(asText::set);
        filter.columns().forEach(asText::set);
        kinds.forEach((index, kind) -> asText.set(
                index,
                asText.get(index)
                        || kind != Kind.NUMBER
                                && kind != Kind.VECTOR
                                && field(index).type() == Field.Type.UNTYPED));
        labelColumns.stream()
                .filter(index -> labelList != null || !field(index).isCoded())
                .forEach(asText::set);
        if (verdicts != TableHeader.ABSENT) {
            asText.set(verdicts);
        }
        Wanted wanted = new Wanted();
        for (int index = 0; index < header.fields().size(); index++) {
            int theirs = other == header ? index : other.exactly(field(index).name());
            boolean isFeature =
                    features.get(index) && (field(index).type() != Field.Type.STRING || kinds.containsKey(index));
            // A date that is left out is not parsed, so it may be of any form.
            wanted.asText()
                    .set(
                            theirs,
                            asText.get(index)
                                    || all && !isFeature && field(index).type() == Field.Type.DATE);
            wanted.inAnyForm().set(theirs, isFeature || all && !wanted.asText().get(theirs) || labelColumns.get(index));
        }
        return wanted;
    }

    private Field field(int index) {
        return header.fields().get(index);
    }
}
