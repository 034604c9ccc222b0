package mlfs.io.csv;

import java.io.FilterReader;
import java.io.IOException;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import mlfs.common.InputException;
import mlfs.common.Job;
import mlfs.data.Cells;
import mlfs.data.Column;
import mlfs.io.source.ChunkSize;
import mlfs.io.source.InputLimit;
import mlfs.io.source.RowOrigins;
import mlfs.io.source.TextFile;
import mlfs.io.source.Wording;
import mlfs.io.table.DecimalMark;
import mlfs.io.table.Field;
import mlfs.io.table.RawTable;
import mlfs.io.table.TableHeader;
import mlfs.io.table.TableReader;
import mlfs.io.table.TextColumn;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;

/** Reads CSV and TSV into columns of text. */
public final class CsvReader implements TableReader {
    private final Path file;
    private final Job job;
    private final CSVParser parser;
    private final Iterator<CSVRecord> records;
    private final char separator;
    private final DecimalMark decimalMark;
    private final TableHeader header;
    private final String[] headerCells;
    private final long headerLine;
    private long line;
    private long charactersRead;
    private long charactersInRecord;
    private long separatorsInRecord;
    private long rowsBefore;

    /** In a table of one column, only quotes tell an empty cell from an empty line. */
    private boolean quotedEmptyCell;

    public CsvReader(TextFile text, Job job) {
        this.file = text.path();
        this.job = job;
        CsvLayout layout = CsvLayout.of(text);
        separator = layout.format().getDelimiterString().charAt(0);
        decimalMark = new DecimalMark(separator != ',' || layout.width() == 1);
        try {
            parser = layout.format().parse(bounded(text));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        records = parser.iterator();
        for (int above = 0; above < layout.headerRecord(); above++) {
            String[] title = next();
            if (!isEmpty(title)) {
                job.notice(this + " is taken for a title and skipped: "
                        + Wording.quoted(String.join(" ", title).strip()));
            }
        }
        String[] cells = next();
        while (cells != null && isEmpty(cells)) {
            cells = next();
        }
        if (cells == null) {
            throw new InputException(file + " is empty. A table needs a header of column names, then its rows.");
        }
        headerCells = cells;
        headerLine = line;
        header = new TableHeader(file, "", fields());
    }

    /** The parser holds a whole record, so the limits are checked on what it is fed. */
    private Reader bounded(TextFile text) {
        return new FilterReader(text) {
            @Override
            public int read(char[] into, int offset, int length) {
                int count = text.read(into, offset, length);
                for (int at = offset; at < offset + count; at++) {
                    separatorsInRecord += into[at] == separator ? 1 : 0;
                }
                charactersRead += count;
                charactersInRecord += count;
                InputLimit.LINE_LENGTH.check(charactersInRecord, CsvReader.this);
                InputLimit.COLUMNS.check(separatorsInRecord - length, CsvReader.this);
                return count;
            }
        };
    }

    private List<Field> fields() {
        InputLimit.COLUMNS.check(headerCells.length, this);
        List<Field> fields = new ArrayList<>();
        Set<String> seen = new HashSet<>();
        boolean allNumbers = Arrays.stream(headerCells).noneMatch(cell -> Double.isNaN(Cells.number(cell)));
        boolean counting = IntStream.range(0, headerCells.length).allMatch(i -> headerCells[i].matches("\\d+"));
        for (String cell : headerCells) {
            String name = cell.isEmpty() ? Field.unnamed(fields.size()) : cell;
            boolean repeated = !seen.add(name);
            if (allNumbers && (repeated || !counting)) {
                throw new InputException(this + ": expected a header, but found only numbers. Add a first line that"
                        + " names the columns.");
            }
            if (repeated) {
                throw new InputException(this + ": two columns are named " + Wording.quoted(name)
                        + ". The first line of the table must give each column its own name.");
            }
            fields.add(new Field(name, Field.Type.UNTYPED));
        }
        return fields;
    }

    @Override
    public TableHeader header() {
        return header;
    }

    @Override
    public RawTable read(BitSet asText, ChunkSize chunk) {
        int[] kept = asText.stream().toArray();
        TextColumn[] texts = new TextColumn[headerCells.length];
        asText.stream().forEach(index -> texts[index] = new TextColumn("0"));
        RowOrigins places = new RowOrigins(file, rowsBefore);
        long start = charactersRead;
        while (chunk.hasRoom(places.rowCount(), charactersRead - start)) {
            String[] cells = next();
            if (cells == null) {
                break;
            }
            if (cells.length > 1 && Arrays.equals(cells, headerCells)) {
                job.notice(file + " repeats its header among the rows. The repeats are skipped.");
            } else if (!isEmpty(cells) || headerCells.length == 1 && quotedEmptyCell) {
                int row = places.add(line);
                checkWidth(cells, places, row);
                for (int index : kept) {
                    texts[index].put(row, index < cells.length ? cells[index] : "");
                }
            }
        }
        rowsBefore += places.rowCount();
        asText.stream().forEach(index -> texts[index].finish(places.rowCount()));
        return new RawTable(
                header.fields(), places.rowCount(), new Column[texts.length], texts, null, places, decimalMark);
    }

    /** Separators left over at the end of a row or of the header are no fault. */
    private void checkWidth(String[] cells, RowOrigins places, int row) {
        String[] longer = cells.length > headerCells.length ? cells : headerCells;
        for (int index = Math.min(cells.length, headerCells.length); index < longer.length; index++) {
            if (!longer[index].isEmpty()) {
                throw new InputException(places.apply(row) + ": the row has " + Wording.count(cells.length, "cell")
                        + ", but the header on line " + headerLine + " has " + headerCells.length + ". "
                        + (longer == cells
                                ? "Put quotes around a cell that holds the separator, and remove any title."
                                : "Complete the row, or remove it if it is a note or a total."));
            }
        }
    }

    /** The next record's cells without padding, or null at the end. */
    private String[] next() {
        line = parser.getCurrentLineNumber() + 1;
        charactersInRecord = 0;
        separatorsInRecord = 0;
        try {
            if (!records.hasNext()) {
                return null;
            }
        } catch (UncheckedIOException e) {
            throw new InputException(
                    this + ": a quoted cell is not closed, or has text after its closing quote. Put the whole cell in"
                            + " quotes, and double each quote inside it.",
                    e);
        }
        String[] cells = records.next().values();
        quotedEmptyCell = cells.length == 1 && cells[0] != null && cells[0].isEmpty();
        Arrays.setAll(cells, index -> cells[index] == null ? "" : stripped(cells[index]));
        return cells;
    }

    /** Unlike {@link String#strip}, this also takes off the no-break spaces that come with pasted tables. */
    public static String stripped(String cell) {
        int start = 0;
        int end = cell.length();
        while (start < end && isPadding(cell.charAt(start))) {
            start++;
        }
        while (start < end && isPadding(cell.charAt(end - 1))) {
            end--;
        }
        return cell.substring(start, end);
    }

    private static boolean isPadding(char c) {
        return c <= ' ' || c >= '\u00A0' && (Character.isSpaceChar(c) || c == '\uFEFF' || c == '\u200B');
    }

    private static boolean isEmpty(String[] cells) {
        for (String cell : cells) {
            if (!cell.isEmpty()) {
                return false;
            }
        }
        return true;
    }

    /** The place, for messages. */
    @Override
    public String toString() {
        return file + ", line " + line;
    }
}
