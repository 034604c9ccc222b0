package mlfs.io.lines;

import java.util.List;
import mlfs.io.source.Lines;
import mlfs.io.source.Padding;
import mlfs.io.source.TextFile;
import mlfs.io.table.DecimalMark;
import mlfs.io.table.Field;
import mlfs.io.table.RowwiseReader;
import mlfs.io.table.TableHeader;

/** Reads each line as one text. An empty line is a row too, so that predictions stand line by line with the input. */
public final class PlainTextReader extends RowwiseReader {
    private final Lines lines;
    private final TableHeader header;

    public PlainTextReader(TextFile file, String column) {
        lines = Lines.ofText(file);
        header = new TableHeader(file.path(), "", List.of(new Field(column, Field.Type.UNTYPED)));
    }

    @Override
    public TableHeader header() {
        return header;
    }

    @Override
    protected String[] nextRow() {
        return lines.advance() ? new String[] {Padding.stripped(lines.text())} : null;
    }

    @Override
    protected long line() {
        return lines.number();
    }

    @Override
    protected DecimalMark decimalMark() {
        return new DecimalMark(false);
    }
}
