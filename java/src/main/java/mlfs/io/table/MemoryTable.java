package mlfs.io.table;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import mlfs.data.Column;
import mlfs.io.source.ChunkSize;
import mlfs.io.source.InputLimit;
import mlfs.io.source.Padding;

/** A table that another library holds, such as a data frame, or a batch of a file's rows. */
public final class MemoryTable {
    /** Cells as the distinct texts, and for each row the index of its own, or -1 for a null. */
    private record Texts(String[] distinct, int[] codes) {}

    private final Path source;
    private final int rowCount;
    private final List<Field> fields = new ArrayList<>();
    /** For each field a {@link Column}, an array of them for a vector, or {@link Texts}. */
    private final List<Object> cells = new ArrayList<>();

    private String relation = "";
    private int matrixWidth;

    /** {@code source} is the file that the table came from, or what messages should call it. */
    public MemoryTable(String source, int rowCount) {
        this.source = Path.of(source);
        this.rowCount = rowCount;
    }

    public int rowCount() {
        return rowCount;
    }

    /** Cells as a CSV file would hold them. A null cell is empty, except among tags, where it is unknown. */
    public MemoryTable addTexts(String name, String[] texts) {
        int[] codes = IntStream.range(0, rowCount)
                .map(row -> texts[row] == null ? -1 : row)
                .toArray();
        return addTexts(new Field(name, Field.Type.UNTYPED), texts, codes);
    }

    /** Each row's cell is {@code distinct[codes[row]]}, or null where its code is -1. */
    public MemoryTable addTexts(Field field, String[] distinct, int[] codes) {
        String[] tidy = Stream.of(distinct)
                .map(text -> text == null ? null : Padding.wellFormed(Padding.stripped(text)))
                .toArray(String[]::new);
        return add(field, new Texts(tidy, codes));
    }

    public MemoryTable addNumbers(String name, Column numbers) {
        return addCoded(new Field(name, Field.Type.UNTYPED), numbers);
    }

    /** Numbers, flags, the days of dates or the indexes of nominal values, as the field says. */
    public MemoryTable addCoded(Field field, Column coded) {
        return add(field, coded);
    }

    public MemoryTable addVectors(String name, List<Column> places) {
        return add(new Field(name, Field.Type.UNTYPED), places.toArray(Column[]::new));
    }

    private MemoryTable add(Field field, Object own) {
        InputLimit.COLUMNS.check(fields.size() + 1L, source);
        String name = Padding.stripped(field.name());
        fields.add(new Field(name.isEmpty() ? Field.unnamed(fields.size()) : name, field.type(), field.values()));
        cells.add(own);
        return this;
    }

    /** Declares that the table is a matrix of features, and then this many columns of labels. */
    public MemoryTable labelsLast(int count) {
        relation = count == 0 ? "" : "-C -" + count;
        matrixWidth = fields.size() - count;
        return this;
    }

    TableHeader header() {
        return TableHeader.withRepeats(source, relation, fields);
    }

    public TableReader reader() {
        TableHeader header = header();
        return new TableReader() {
            private int rowsRead;

            @Override
            public TableHeader header() {
                return header;
            }

            @Override
            public int matrixWidth() {
                return matrixWidth;
            }

            @Override
            public RawTable read(Wanted wanted, ChunkSize chunk) {
                int from = rowsRead;
                rowsRead += Math.min(chunk.rows(), rowCount - from);
                RawTable table = table(header, from, rowsRead - from);
                wanted.all().stream().forEach(index -> put(index, from, table, index, wanted));
                return table;
            }
        };
    }

    /** A table without cells, for rows that follow {@code rowsBefore} others. */
    RawTable table(TableHeader header, long rowsBefore, int count) {
        Path file = source;
        return RawTable.empty(
                header.fields(), count, row -> file + ", data row " + (rowsBefore + row + 1), new DecimalMark(false));
    }

    /** Gives a column of another table the cells of one of this, from a row on. */
    void put(int own, int from, RawTable table, int index, Wanted wanted) {
        UnaryOperator<Column> slice = column -> table.rowCount() == rowCount
                ? column
                : column.within(IntStream.range(from, from + table.rowCount()).toArray());
        if (cells.get(own) instanceof Texts texts) {
            TextColumn column = new TextColumn("0");
            for (int row = 0; row < table.rowCount(); row++) {
                int code = texts.codes[from + row];
                column.put(row, code < 0 ? null : texts.distinct[code]);
            }
            table.texts()[index] = column.finish(table.rowCount());
        } else if (cells.get(own) instanceof Column[] places) {
            table.vectors()[index] = Stream.of(places).map(slice).toArray(Column[]::new);
        } else {
            table.coded()[index] = slice.apply((Column) cells.get(own));
        }
        if (wanted.asText().get(index)) {
            table.text(index);
        }
    }
}
