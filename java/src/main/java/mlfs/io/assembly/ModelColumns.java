package mlfs.io.assembly;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import mlfs.common.Job;
import mlfs.common.Options;
import mlfs.data.Alignment;
import mlfs.data.Block;
import mlfs.data.Dataset;
import mlfs.data.Feature;
import mlfs.data.Hierarchy;
import mlfs.data.InputColumn;
import mlfs.data.Kind;
import mlfs.data.Schema;
import mlfs.io.blocks.BlockReader;
import mlfs.io.blocks.RawColumn;
import mlfs.io.table.RawTable;
import mlfs.io.table.TableHeader;
import mlfs.io.table.Typed;
import mlfs.io.table.Wanted;

/** Finds the columns that a model reads in a table of new rows, and reads each by the kind that it had in training. */
public final class ModelColumns {
    /** A column of the table, and the features that the model takes from it. */
    private record Source(int index, InputColumn input, List<Feature> features) {}

    private final List<Source> sources = new ArrayList<>();
    private final Map<String, Integer> texts = new LinkedHashMap<>();

    public ModelColumns(TableHeader header, Schema schema, BitSet needed) {
        List<String> absent = new ArrayList<>();
        for (Block block : Block.of(schema.features(), needed.stream())) {
            InputColumn input = block.input();
            List<Feature> features = block.among(schema.features());
            int index = header.exactly(input.name());
            if (index != TableHeader.ABSENT && input.kind() == Kind.TEXT) {
                texts.put(input.name(), header.single(index));
            } else if (index != TableHeader.ABSENT) {
                sources.add(new Source(header.single(index), input, features));
            } else if (features.stream().allMatch(feature -> header.exactly(feature.name()) != TableHeader.ABSENT)) {
                // A converted file has a column for each word, item or place, and none for their source.
                features.forEach(feature -> sources.add(new Source(
                        header.exactly(feature.name()),
                        InputColumn.of(feature.name(), Kind.NUMBER),
                        List.of(feature))));
            } else {
                absent.add(input.name());
            }
        }
        if (!absent.isEmpty()) {
            throw Alignment.absentFeatures(header.file().toString(), absent, header.names());
        }
    }

    Map<String, Integer> texts() {
        return texts;
    }

    public Wanted wanted() {
        Wanted wanted = new Wanted();
        texts.values().forEach(wanted.asText()::set);
        for (Source source : sources) {
            wanted.inAnyForm().set(source.index);
            // A code such as 1.10 must keep its spelling.
            wanted.asText().set(source.index, source.input.kind() == Kind.CATEGORY);
        }
        return wanted;
    }

    /** The rows with their own features, and with the texts as asides. {@link Alignment} puts them in the schema. */
    public Dataset read(String name, RawTable table, Options options, Job job) {
        List<Typed> all = sources.stream()
                .flatMap(source -> BlockReader.of(source.input.kind())
                        .read(source.input, new RawColumn(table, source.index, options), source.features, job)
                        .stream())
                .toList();
        table.decimalMark().warnIfInDoubt(job);
        Map<String, List<String>> asides = new LinkedHashMap<>();
        texts.forEach((column, index) -> asides.put(column, table.text(index)));
        Schema own = new Schema(all.stream().map(Typed::feature).toList(), Hierarchy.flat(List.of()));
        return new Dataset(
                name, own, table.rowCount(), all.stream().map(Typed::cells).toList(), List.of(), null, asides);
    }
}
