package mlfs.io.assembly;

import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import mlfs.common.InputException;
import mlfs.common.Job;
import mlfs.common.Option;
import mlfs.common.Options;
import mlfs.data.Hierarchy;
import mlfs.data.Labels;
import mlfs.data.text.TextOptions;
import mlfs.io.ReadOptions;
import mlfs.io.labels.LabelDeclaration;
import mlfs.io.labels.LabelList;
import mlfs.io.source.Wording;
import mlfs.io.table.Field;
import mlfs.io.table.TableHeader;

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

    ColumnRoles(TableHeader header, Options options, Job job) {
        this.header = header;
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
                asides.put(options.get(option), header.require(options.get(option), option));
            }
        }
        labelList = LabelList.required(header, options).orElse(null);
        BitSet labelColumns = new BitSet();
        if (labelList == null) {
            labels = labelColumns(options, ignored, job);
            labels.names().forEach(name -> labelColumns.set(header.exactly(name)));
        } else {
            labels = LabelDeclaration.inNamedFile(options, job).orElse(null);
            labelList.columns().forEach(labelColumns::set);
        }
        refuseBoth(text, labelColumns, "holds labels, so --text would give them away");
        refuseBoth(text, ignored, "is named by both --text and --ignore");
        refuseBoth(ignored, labelColumns, "holds the labels, but --ignore names it");
        features.set(0, header.fields().size());
        List.of(ignored, text, labelColumns).forEach(features::andNot);
        asides.values().forEach(features::clear);
    }

    /** Whether a name such as text:thanks is no column's, but that of a word in a text. */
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

    /** The columns whose text must be kept, in a file with the same columns as this one. */
    BitSet asText(TableHeader other) {
        BitSet own = (BitSet) text.clone();
        asides.values().forEach(own::set);
        features.stream()
                .filter(index -> header.fields().get(index).type() == Field.Type.UNTYPED)
                .forEach(own::set);
        if (labelList != null) {
            labelList.columns().forEach(own::set);
        } else {
            labels.names().stream()
                    .map(header::exactly)
                    .filter(index -> !header.fields().get(index).isCoded())
                    .forEach(own::set);
        }
        BitSet theirs = new BitSet();
        own.stream()
                .forEach(index ->
                        theirs.set(other.exactly(header.fields().get(index).name())));
        return theirs;
    }
}
