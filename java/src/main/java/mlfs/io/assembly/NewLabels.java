package mlfs.io.assembly;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import mlfs.common.Job;
import mlfs.common.Spelling;
import mlfs.data.Cells;
import mlfs.data.Column;
import mlfs.data.Dataset;
import mlfs.data.Hierarchy;
import mlfs.io.source.ChunkSize;
import mlfs.io.table.Field;
import mlfs.io.table.RawTable;
import mlfs.io.table.TableHeader;
import mlfs.io.table.TableReader;
import mlfs.io.table.TextColumn;
import mlfs.io.table.Wanted;

/**
 * The rows of a file that never uses a new label were tagged before it came, so they do not count against it.
 *
 * @param files the names of all that are read
 * @param headers those of the files that have label columns, or may have
 */
public record NewLabels(Predicate<String> isNew, List<String> files, List<TableHeader> headers) {
    static final NewLabels NONE = new NewLabels(label -> false, List.of(), List.of());

    /** The header that gives all files' columns their roles: one with the new labels, if any file has more columns. */
    TableHeader widest(TableHeader first) {
        return headers.stream()
                .reduce(
                        first,
                        (widest, other) ->
                                other.fields().size() > widest.fields().size() ? other : widest);
    }

    /** A file that lacks only columns of new labels, as if it had them with every cell unknown. */
    TableReader padded(TableReader reader, ColumnRoles roles) {
        TableHeader own = reader.header();
        List<Field> all = roles.header.fields();
        if (roles.labelList != null || own.fields().size() >= all.size()) {
            return reader;
        }
        int[] places = all.stream().mapToInt(field -> own.exactly(field.name())).toArray();
        int[] lacking = IntStream.range(0, places.length)
                .filter(index -> places[index] == TableHeader.ABSENT)
                .toArray();
        boolean fits = own.fields().size() + lacking.length == all.size()
                && IntStream.of(lacking)
                        .allMatch(index -> roles.labelColumns.get(index)
                                && isNew.test(all.get(index).name()));
        return fits ? new Padded(reader, all, places) : reader;
    }

    /** {@code places} says where the reader has each of the fields. */
    private record Padded(TableReader reader, List<Field> fields, int[] places) implements TableReader {
        @Override
        public TableHeader header() {
            TableHeader own = reader.header();
            return new TableHeader(own.file(), own.relation(), inOrder(own.fields()));
        }

        private List<Field> inOrder(List<Field> own) {
            return IntStream.range(0, places.length)
                    .mapToObj(index -> places[index] == TableHeader.ABSENT ? fields.get(index) : own.get(places[index]))
                    .toList();
        }

        @Override
        public RawTable read(Wanted wanted, ChunkSize chunk) {
            Wanted own = new Wanted();
            IntStream.range(0, places.length)
                    .filter(index -> places[index] != TableHeader.ABSENT)
                    .forEach(index -> {
                        own.asText().set(places[index], wanted.asText().get(index));
                        own.inAnyForm().set(places[index], wanted.inAnyForm().get(index));
                    });
            RawTable read = reader.read(own, chunk);
            int width = places.length;
            RawTable table = new RawTable(
                    inOrder(read.fields()),
                    read.rowCount(),
                    new Column[width],
                    new TextColumn[width],
                    new Column[width][],
                    read.weights(),
                    read.places(),
                    read.decimalMark());
            for (int index = 0; index < width; index++) {
                if (places[index] != TableHeader.ABSENT) {
                    table.coded()[index] = read.coded()[places[index]];
                    table.texts()[index] = read.texts()[places[index]];
                    table.vectors()[index] = read.vectors()[places[index]];
                } else if (fields.get(index).isCoded()) {
                    table.coded()[index] = Cells.allMissing(read.rowCount());
                } else {
                    table.texts()[index] = new TextColumn("?").finish(read.rowCount());
                }
            }
            return table;
        }
    }

    /**
     * The data with each new label unknown in the files that never use it, except in rows that lack one of its parents.
     *
     * @param places names a row, starting with its file
     */
    Dataset unknownWhereUnused(Dataset data, IntFunction<String> places, Job job) {
        Hierarchy hierarchy = data.hierarchy();
        if (files.size() < 2 || hierarchy.names().stream().noneMatch(isNew)) {
            return data;
        }
        int[] fileOf = IntStream.range(0, data.rowCount())
                .map(row -> fileOf(places.apply(row)))
                .toArray();
        List<Column> labels = new ArrayList<>(data.labels());
        Map<String, List<String>> unknownIn = new LinkedHashMap<>();
        for (int label : hierarchy.topDown()) {
            BitSet using = new BitSet();
            IntStream.of(labels.get(label).presentRows()).forEach(row -> using.set(fileOf[row]));
            if (!isNew.test(hierarchy.name(label)) || using.isEmpty() || using.cardinality() == files.size()) {
                continue;
            }
            double[] cells = labels.get(label).dense(data.rowCount());
            List<Column> parents =
                    IntStream.of(hierarchy.parents(label)).mapToObj(labels::get).toList();
            IntStream.range(0, cells.length)
                    .filter(row -> !using.get(fileOf[row]) && parents.stream().allMatch(parent -> parent.at(row) != 0))
                    .forEach(row -> cells[row] = Double.NaN);
            labels.set(label, Column.of(cells));
            IntStream.range(0, files.size()).filter(file -> !using.get(file)).forEach(file -> unknownIn
                    .computeIfAbsent(files.get(file), name -> new ArrayList<>())
                    .add(hierarchy.name(label)));
        }
        unknownIn.forEach((file, names) ->
                job.notice(file + " never uses these new labels, so its rows do not count against them: "
                        + Spelling.some(names) + "."));
        return data.withLabels(hierarchy, labels);
    }

    private int fileOf(String place) {
        return IntStream.range(0, files.size())
                .filter(file -> place.startsWith(files.get(file)))
                .reduce((best, other) ->
                        files.get(other).length() > files.get(best).length() ? other : best)
                .orElseThrow();
    }
}
