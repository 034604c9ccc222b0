package mlfs.io.table;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import mlfs.common.InputException;
import mlfs.data.Cells;
import mlfs.data.Column;
import mlfs.io.source.ChunkSize;
import mlfs.io.source.InputLimit;
import mlfs.io.source.Padding;
import mlfs.io.source.Wording;

/** A table that another library has read, such as a data frame. Its cells mean what they would in a CSV file. */
public final class MemoryTable {
    private final Path source;
    private final int rowCount;
    private final List<Field> fields = new ArrayList<>();
    private final List<Column> numbers = new ArrayList<>();
    private final List<String[]> texts = new ArrayList<>();
    private final Set<String> names = new HashSet<>();
    private String relation = "";

    /** {@code source} is the file that the table came from, or what messages should call it. */
    public MemoryTable(String source, int rowCount) {
        this.source = Path.of(source);
        this.rowCount = rowCount;
    }

    /** A null cell is empty, except among tags, where it is unknown. */
    public MemoryTable addTexts(String name, String[] cells) {
        return add(name, Field.Type.UNTYPED, List.of(), null, cells);
    }

    public MemoryTable addNumbers(String name, Column cells) {
        List<String> values = UntypedColumn.ofNumbers(name, cells).values();
        if (!values.isEmpty() && !cells.isBinary() && cells.size() == rowCount) {
            // Without a 0, a missing cell of a label may mean no, as an empty cell of text may.
            return addTexts(
                    name,
                    Arrays.stream(cells.values())
                            .mapToObj(one -> one == 1 ? "1" : "")
                            .toArray(String[]::new));
        }
        return add(name, values.isEmpty() ? Field.Type.NUMERIC : Field.Type.NOMINAL, values, cells, null);
    }

    private MemoryTable add(String name, Field.Type type, List<String> values, Column coded, String[] cells) {
        InputLimit.COLUMNS.check(fields.size() + 1L, source);
        String tidy = Padding.stripped(name);
        Field field = new Field(tidy.isEmpty() ? Field.unnamed(fields.size()) : tidy, type, values);
        if (!names.add(field.name())) {
            throw new InputException(source + ": two columns are named " + Wording.quoted(field.name())
                    + ". Give each column its own name.");
        }
        fields.add(field);
        numbers.add(coded);
        texts.add(cells);
        return this;
    }

    /** Declares that the last columns are labels, as MEKA's relation name does. */
    public MemoryTable labelsLast(int count) {
        relation = "-C -" + count;
        return this;
    }

    public TableReader reader() {
        TableHeader header = new TableHeader(source, relation, List.copyOf(fields));
        return new TableReader() {
            private int rowsRead;

            @Override
            public TableHeader header() {
                return header;
            }

            @Override
            public RawTable read(BitSet asText, ChunkSize chunk) {
                int first = rowsRead;
                rowsRead += Math.min(chunk.rows(), rowCount - first);
                return slice(asText, first, rowsRead);
            }
        };
    }

    private RawTable slice(BitSet asText, int from, int to) {
        int[] rows = IntStream.range(from, to).toArray();
        Column[] coded = new Column[fields.size()];
        TextColumn[] kept = new TextColumn[fields.size()];
        for (int index = 0; index < coded.length; index++) {
            Column cells = numbers.get(index);
            coded[index] = cells == null || rows.length == rowCount ? cells : cells.within(rows);
            if (asText.get(index)) {
                kept[index] = new TextColumn("0");
                for (int row : rows) {
                    kept[index].put(row - from, text(index, row));
                }
                kept[index].finish(rows.length);
            }
        }
        IntFunction<String> places = row -> source + ", data row " + (from + row + 1);
        return new RawTable(List.copyOf(fields), rows.length, coded, kept, null, places, new DecimalMark(false));
    }

    private String text(int index, int row) {
        if (numbers.get(index) == null) {
            String cell = texts.get(index)[row];
            return cell == null ? null : Padding.stripped(cell);
        }
        double number = numbers.get(index).at(row);
        return Double.isNaN(number) ? "" : Cells.text(number);
    }
}
