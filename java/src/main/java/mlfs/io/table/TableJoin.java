package mlfs.io.table;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import mlfs.common.Job;
import mlfs.data.Alignment;
import mlfs.data.Column;
import mlfs.io.source.InputLimit;
import mlfs.io.source.RowOrigins;

/** Lays tables end to end, a column at a time. Where they give a column in different forms, it becomes text. */
final class TableJoin {
    /** One table's share of a column. */
    private record Part(RawTable table, int index, int offset) {
        Field field() {
            return table.fields().get(index);
        }

        int vectorWidth() {
            return table.vectors()[index] == null ? 0 : table.vectors()[index].length;
        }
    }

    private final List<RawTable> tables;
    private final Job job;
    private final int rowCount;

    TableJoin(List<RawTable> tables, Job job) {
        this.tables = tables;
        this.job = job;
        long total = tables.stream().mapToLong(RawTable::rowCount).sum();
        InputLimit.ROWS.check(total, "The files together");
        rowCount = (int) total;
    }

    RawTable joined() {
        List<Field> first = tables.get(0).fields();
        List<Map<String, Integer>> positions = tables.stream()
                .map(table -> table.fields() == first ? null : TableHeader.positions(table.fields()))
                .toList();
        RawTable joined = new RawTable(
                new ArrayList<>(),
                rowCount,
                new Column[first.size()],
                new TextColumn[first.size()],
                new Column[first.size()][],
                weights(),
                RowOrigins.joined(
                        tables.stream().map(RawTable::places).toList(),
                        tables.stream().mapToInt(RawTable::rowCount).toArray()),
                DecimalMark.forAll(tables));
        for (int index = 0; index < first.size(); index++) {
            List<Part> parts = new ArrayList<>();
            for (int part = 0, offset = 0;
                    part < tables.size();
                    offset += tables.get(part++).rowCount()) {
                Map<String, Integer> own = positions.get(part);
                parts.add(new Part(
                        tables.get(part),
                        own == null ? index : own.get(first.get(index).name()),
                        offset));
            }
            add(parts, joined, index);
            parts.forEach(part -> part.table.forget(part.index));
        }
        return joined;
    }

    private void add(List<Part> parts, RawTable joined, int index) {
        Part first = parts.get(0);
        boolean alike = parts.stream()
                .allMatch(part -> part.field().type() == first.field().type());
        Field field = new Field(
                first.field().name(),
                alike ? first.field().type() : Field.Type.UNTYPED,
                parts.stream()
                        .flatMap(part -> part.field().values().stream())
                        .distinct()
                        .toList());
        joined.fields().add(field);
        if (!parts.stream().allMatch(part -> part.table.has(part.index))) {
            return;
        }
        if (alike && parts.stream().allMatch(part -> part.table.coded()[part.index] != null)) {
            joined.coded()[index] = numbers(parts, part -> codes(part, field));
        } else if (first.vectorWidth() > 0
                && parts.stream().allMatch(part -> part.vectorWidth() == first.vectorWidth())) {
            joined.vectors()[index] = IntStream.range(0, first.vectorWidth())
                    .mapToObj(place -> numbers(parts, part -> part.table.vectors()[part.index][place]))
                    .toArray(Column[]::new);
        }
        if (!joined.has(index) || parts.stream().anyMatch(part -> part.table.texts()[part.index] != null)) {
            joined.texts()[index] = texts(parts);
        }
    }

    private Column codes(Part part, Field field) {
        Column cells = part.table.coded()[part.index];
        return field.type() == Field.Type.NOMINAL
                ? Alignment.convert(field.asFeature(), part.field().asFeature(), cells, part.table.rowCount(), job)
                : cells;
    }

    private static Column numbers(List<Part> parts, Function<Part, Column> cells) {
        Column.Builder joined = new Column.Builder();
        parts.forEach(part -> RawTable.append(joined, cells.apply(part), part.offset));
        return joined.build();
    }

    private TextColumn texts(List<Part> parts) {
        TextColumn joined =
                new TextColumn(parts.get(0).table.text(parts.get(0).index).usual());
        for (Part part : parts) {
            TextColumn cells = part.table.text(part.index);
            cells.forEachRow((row, cell) -> joined.put(part.offset + row, cells.isNull(row) ? null : cell));
        }
        return joined.finish(rowCount);
    }

    private double[] weights() {
        return tables.stream().allMatch(table -> table.weights() == null)
                ? null
                : tables.stream()
                        .flatMapToDouble(table -> IntStream.range(0, table.rowCount())
                                .mapToDouble(row -> table.weights() == null ? 1 : table.weights()[row]))
                        .toArray();
    }
}
