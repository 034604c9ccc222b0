package mlfs.io.assembly;

import java.nio.file.Path;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import mlfs.common.InputException;
import mlfs.common.Option;
import mlfs.common.Options;
import mlfs.data.Hierarchy;
import mlfs.data.Labels;
import mlfs.io.ReadOptions;
import mlfs.io.labels.ClusLabels;
import mlfs.io.labels.LabelDeclaration;
import mlfs.io.labels.LabelsXml;
import mlfs.io.source.Wording;
import mlfs.io.table.Field;
import mlfs.io.table.TableHeader;

/** What each column of a training file is for. It is settled from the header alone, so that faults show at once. */
final class ColumnRoles {
    final TableHeader header;

    /** Clus's attribute or the column of tags, or {@link TableHeader#ABSENT} if each label has a column. */
    final int labelList;

    /** The label columns; for a list of labels, the XML's labels or null. */
    final Hierarchy labels;

    final BitSet text = new BitSet();
    final BitSet features = new BitSet();
    final Map<String, Integer> asides = new LinkedHashMap<>();

    ColumnRoles(TableHeader header, Options options) {
        this.header = header;
        BitSet ignored = new BitSet();
        header.requireAll(options.all(ReadOptions.TEXT), ReadOptions.TEXT).forEach(text::set);
        List<String> ignoredColumns = options.all(ReadOptions.IGNORE).stream()
                .filter(typed -> !isWord(typed))
                .toList();
        header.requireAll(ignoredColumns, ReadOptions.IGNORE).forEach(ignored::set);
        for (Option<String> option : ReadOptions.ASIDES) {
            if (options.has(option)) {
                asides.put(options.get(option), header.require(options.get(option), option));
            }
        }
        labelList = labelList(options);
        BitSet labelColumns = new BitSet();
        if (labelList == TableHeader.ABSENT) {
            labels = labelColumns(options, ignored);
            labels.names().forEach(name -> labelColumns.set(header.exactly(name)));
        } else {
            labels = LabelDeclaration.namedXml(options).map(LabelsXml::read).orElse(null);
            labelColumns.set(labelList);
        }
        refuseBoth(text, labelColumns, "holds labels, so --text would give them away");
        refuseBoth(text, ignored, "is named by both --text and --ignore");
        refuseBoth(ignored, labelColumns, "holds the labels, but --ignore names it");
        features.set(0, header.fields().size());
        List.of(ignored, text, labelColumns).forEach(features::andNot);
        asides.values().forEach(features::clear);
    }

    /** Whether a name such as text:thanks is no column's, but that of a word in a text. */
    private boolean isWord(String typed) {
        return header.find(typed) == TableHeader.ABSENT
                && text.stream()
                        .mapToObj(index -> header.fields().get(index).name() + ":")
                        .anyMatch(prefix -> typed.regionMatches(true, 0, prefix, 0, prefix.length()));
    }

    private int labelList(Options options) {
        Path file = header.file();
        if (header.hierarchical() != TableHeader.ABSENT) {
            if (options.has(ReadOptions.LABELS) || options.has(ReadOptions.LABEL_LIST)) {
                throw new InputException(file + " has its labels in a hierarchical attribute. Leave out --labels and"
                        + " --label-list.");
            }
            ClusLabels.hierarchy(header.fields().get(header.hierarchical()).values(), file);
            return header.hierarchical();
        }
        if (!options.has(ReadOptions.LABEL_LIST)) {
            return TableHeader.ABSENT;
        }
        if (options.has(ReadOptions.LABELS)
                && LabelDeclaration.namedXml(options).isEmpty()) {
            throw new InputException("--labels and --label-list both say where the labels are. Give one of them."
                    + " Only an XML file can go with --label-list, to put the tags in a hierarchy.");
        }
        return header.require(options.get(ReadOptions.LABEL_LIST), ReadOptions.LABEL_LIST);
    }

    private Hierarchy labelColumns(Options options, BitSet ignored) {
        Hierarchy declared =
                LabelDeclaration.of(header, options).orElseThrow(() -> LabelDeclaration.undeclared(header));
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
            throw new InputException(
                    "Column " + Wording.quoted(header.fields().get(index).name()) + " of " + header.file() + " " + fault
                            + ". Give it one role.");
        });
    }

    /** The columns whose text must be kept, in a file with the same columns as this one. */
    BitSet asText(TableHeader other) {
        BitSet own = (BitSet) text.clone();
        asides.values().forEach(own::set);
        features.stream()
                .filter(index -> header.fields().get(index).type() == Field.Type.UNTYPED)
                .forEach(own::set);
        if (labelList != TableHeader.ABSENT) {
            own.set(labelList);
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
