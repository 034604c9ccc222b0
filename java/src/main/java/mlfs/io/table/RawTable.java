package mlfs.io.table;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import mlfs.common.Job;
import mlfs.data.Alignment;
import mlfs.data.Column;
import mlfs.data.Feature;
import mlfs.io.source.InputLimit;
import mlfs.io.source.RowOrigins;

/**
 * Rows of a file by column, before any column has a role.
 *
 * @param coded for each numeric or nominal field its cells, else null
 * @param texts for each field whose text was kept its cells, else null
 * @param weights one for each row, or null
 */
public record RawTable(
        List<Field> fields,
        int rowCount,
        Column[] coded,
        TextColumn[] texts,
        double[] weights,
        IntFunction<String> places,
        DecimalMark decimalMark) {

    /** A column as declared; if it is text, as numbers or as categories. */
    public UntypedColumn.Typed feature(int index, boolean numeric) {
        Field field = fields.get(index);
        if (field.isCoded()) {
            return new UntypedColumn.Typed(field.asFeature(), coded[index]);
        }
        UntypedColumn column = new UntypedColumn(this, index);
        return numeric ? new UntypedColumn.Typed(Feature.numeric(field.name()), column.numbers()) : column.categories();
    }

    /** A column as declared; if it is text, with each spelling as a value, the empty one too. */
    public UntypedColumn.Typed spellings(int index) {
        return fields.get(index).isCoded() ? feature(index, false) : new UntypedColumn(this, index).spellings();
    }

    /** The given rising rows. */
    public RawTable within(int[] kept) {
        return new RawTable(
                fields,
                kept.length,
                Stream.of(coded)
                        .map(cells -> cells == null ? null : cells.within(kept))
                        .toArray(Column[]::new),
                Stream.of(texts)
                        .map(cells -> cells == null ? null : cells.within(kept))
                        .toArray(TextColumn[]::new),
                weights == null
                        ? null
                        : IntStream.of(kept).mapToDouble(row -> weights[row]).toArray(),
                row -> places.apply(kept[row]),
                decimalMark);
    }

    /** The tables end to end, in the first one's column order. They have the same columns, and are used up. */
    public static RawTable join(List<RawTable> tables, Job job) {
        if (tables.size() == 1) {
            return tables.get(0);
        }
        long total = tables.stream().mapToLong(RawTable::rowCount).sum();
        InputLimit.ROWS.check(total, "The files together");
        List<Map<String, Integer>> positions = tables.stream()
                .map(table -> TableHeader.positions(table.fields))
                .toList();
        RawTable first = tables.get(0);
        List<Field> fields = new ArrayList<>();
        Column[] coded = new Column[first.fields.size()];
        TextColumn[] texts = new TextColumn[coded.length];
        for (int index = 0; index < coded.length; index++) {
            Field field = first.fields.get(index);
            int[] at = positions.stream().mapToInt(own -> own.get(field.name())).toArray();
            Set<String> values = new LinkedHashSet<>();
            for (int part = 0; part < at.length; part++) {
                values.addAll(tables.get(part).fields.get(at[part]).values());
            }
            fields.add(new Field(field.name(), field.type(), List.copyOf(values)));
            coded[index] = field.isCoded() ? joinCoded(fields.get(index), tables, at, job) : null;
            texts[index] = first.texts[index] == null ? null : joinTexts(tables, at);
        }
        double[] weights = tables.stream().allMatch(table -> table.weights == null)
                ? null
                : tables.stream()
                        .flatMapToDouble(table -> IntStream.range(0, table.rowCount)
                                .mapToDouble(row -> table.weights == null ? 1 : table.weights[row]))
                        .toArray();
        return new RawTable(
                fields,
                (int) total,
                coded,
                texts,
                weights,
                RowOrigins.joined(
                        tables.stream().map(RawTable::places).toList(),
                        tables.stream().mapToInt(RawTable::rowCount).toArray()),
                DecimalMark.forAll(tables));
    }

    private static Column joinCoded(Field field, List<RawTable> tables, int[] at, Job job) {
        Column.Builder joined = new Column.Builder();
        int offset = 0;
        for (int part = 0; part < at.length; part++) {
            RawTable table = tables.get(part);
            Column cells = Alignment.convert(
                    field.asFeature(),
                    table.fields.get(at[part]).asFeature(),
                    table.coded[at[part]],
                    table.rowCount,
                    job);
            append(joined, cells, offset);
            table.coded[at[part]] = null;
            offset += table.rowCount;
        }
        return joined.build();
    }

    public static void append(Column.Builder joined, Column cells, int offset) {
        for (int entry = 0; entry < cells.size(); entry++) {
            joined.add(offset + cells.rows()[entry], cells.value(entry));
        }
    }

    private static TextColumn joinTexts(List<RawTable> tables, int[] at) {
        TextColumn joined = new TextColumn(tables.get(0).texts[at[0]].usual());
        int offset = 0;
        for (int part = 0; part < at.length; part++) {
            RawTable table = tables.get(part);
            int start = offset;
            TextColumn cells = table.texts[at[part]];
            cells.forEachRow((row, cell) -> joined.put(start + row, cells.isNull(row) ? null : cell));
            table.texts[at[part]] = null;
            offset += table.rowCount;
        }
        return joined.finish(offset);
    }
}
