package mlfs.io.table;

import java.util.stream.IntStream;
import mlfs.io.source.ChunkSize;
import mlfs.io.source.RowOrigins;

/** Gathers into columns the rows of a format in which every cell is text. */
public abstract class RowwiseReader implements TableReader {
    private long rowsBefore;

    /** The next row's cells, one for each field; null at the end. */
    protected abstract String[] nextRow();

    /** The line on which the last row starts. */
    protected abstract long line();

    protected abstract DecimalMark decimalMark();

    @Override
    public final RawTable read(Wanted wanted, ChunkSize chunk) {
        int[] kept = wanted.all().stream().toArray();
        RowOrigins places = new RowOrigins(header().file(), rowsBefore);
        CellCollector[] columns = new CellCollector[header().fields().size()];
        for (int index : kept) {
            String name = header().fields().get(index).name();
            columns[index] = new CellCollector(decimalMark(), row -> RawTable.place(places, row, name));
        }
        wanted.asText().stream().forEach(index -> columns[index].keepText());
        long characters = 0;
        while (chunk.hasRoom(places.rowCount(), characters)) {
            String[] cells = nextRow();
            if (cells == null) {
                break;
            }
            places.add(line());
            for (int index : kept) {
                columns[index].add(cells[index]);
                characters += cells[index].length() + 1;
            }
        }
        rowsBefore += places.rowCount();
        RawTable table = RawTable.empty(header().fields(), places.rowCount(), places, decimalMark());
        IntStream.of(kept).forEach(index -> columns[index].finish(table, index));
        return table;
    }
}
