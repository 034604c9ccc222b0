package mlfs.io.table;

import java.util.BitSet;
import mlfs.data.Column;
import mlfs.io.source.ChunkSize;
import mlfs.io.source.RowOrigins;

/** Gathers into columns the rows of a format in which every cell is text. */
public abstract class RowwiseReader implements TableReader {
    private long rowsBefore;

    /** The next row's cells, one for each field; null at the end. A cell is null where the format has a null. */
    protected abstract String[] nextRow();

    /** The line on which the last row starts. */
    protected abstract long line();

    protected abstract DecimalMark decimalMark();

    @Override
    public final RawTable read(BitSet asText, ChunkSize chunk) {
        int[] kept = asText.stream().toArray();
        TextColumn[] texts = new TextColumn[header().fields().size()];
        asText.stream().forEach(index -> texts[index] = new TextColumn("0"));
        RowOrigins places = new RowOrigins(header().file(), rowsBefore);
        long characters = 0;
        while (chunk.hasRoom(places.rowCount(), characters)) {
            String[] cells = nextRow();
            if (cells == null) {
                break;
            }
            int row = places.add(line());
            for (int index : kept) {
                texts[index].put(row, cells[index]);
                characters += cells[index] == null ? 1 : cells[index].length() + 1;
            }
        }
        rowsBefore += places.rowCount();
        asText.stream().forEach(index -> texts[index].finish(places.rowCount()));
        return new RawTable(
                header().fields(), places.rowCount(), new Column[texts.length], texts, null, places, decimalMark());
    }
}
