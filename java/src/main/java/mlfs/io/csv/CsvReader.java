package mlfs.io.csv;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import mlfs.common.InputException;
import mlfs.common.Job;
import mlfs.data.Cells;
import mlfs.io.Csv;
import mlfs.io.source.InputLimit;
import mlfs.io.source.Padding;
import mlfs.io.source.RowOrigins;
import mlfs.io.source.TextFile;
import mlfs.io.source.Wording;
import mlfs.io.table.DecimalMark;
import mlfs.io.table.Field;
import mlfs.io.table.RowwiseReader;
import mlfs.io.table.TableHeader;

/** Reads CSV and TSV into columns of text. */
public final class CsvReader extends RowwiseReader {
    private final Path file;
    private final Job job;
    private final CsvRecords records;
    private final DecimalMark decimalMark;
    private final boolean hasHeader;
    private final String[] firstCells;
    private final long firstLine;
    private final TableHeader header;
    private boolean firstIsDue;
    private long rowsRead;

    /** In a table of one column, only quotes tell an empty cell from an empty line. */
    private boolean quotedEmptyCell;

    /** Without a header the columns are named 1, 2, 3 and so on. */
    public CsvReader(TextFile text, boolean hasHeader, Job job) {
        this(text, CsvLayout.of(text), hasHeader, job);
    }

    /** A workbook's sheet that was written out with commas, so that titles and headers are found as in any table. */
    public static CsvReader ofSheet(Path file, String cells, boolean hasHeader, Job job) {
        TextFile text = new TextFile(file, cells, job);
        return new CsvReader(text, CsvLayout.ofCommas(text), hasHeader, job);
    }

    private CsvReader(TextFile text, CsvLayout layout, boolean hasHeader, Job job) {
        this.file = text.path();
        this.job = job;
        this.hasHeader = hasHeader;
        decimalMark = new DecimalMark(!layout.format().getDelimiterString().equals(",") || layout.width() == 1);
        records = new CsvRecords(text, layout, job);
        for (int above = 0; above < layout.headerRecord() && (hasHeader || layout.isDeclared()); above++) {
            String[] title = next();
            if (!isEmpty(title)) {
                job.notice(records + " is taken for a title and skipped: "
                        + Wording.quoted(String.join(" ", title).strip()));
            }
        }
        if (!hasHeader && !layout.isDeclared() && layout.headerRecord() > 0) {
            job.notice(file + " starts with a line that is nearly empty. Without a header that is read as a row; if it"
                    + " is a title, remove it.");
        }
        String[] cells = next();
        while (cells != null && isEmpty(cells)) {
            cells = next();
        }
        if (cells == null) {
            throw new InputException(file + " is empty. A table needs a header of column names, then its rows.");
        }
        firstCells = cells;
        firstLine = records.line();
        firstIsDue = !hasHeader;
        InputLimit.COLUMNS.check(cells.length, records);
        boolean doubtful = hasHeader && MissingHeader.isLikely(layout.firstRecords());
        header = new TableHeader(file, "", fields()).withDoubt(doubtful ? MissingHeader.warning(records) : "");
    }

    private List<Field> fields() {
        List<Field> fields = new ArrayList<>();
        Set<String> seen = new HashSet<>();
        boolean allNumbers = Arrays.stream(firstCells).noneMatch(cell -> Double.isNaN(Cells.number(cell)));
        boolean counting = Arrays.stream(firstCells).allMatch(cell -> cell.matches("\\d+"));
        for (String cell : firstCells) {
            String name = cell.isEmpty() ? Field.unnamed(fields.size()) : cell;
            boolean repeated = !seen.add(name);
            if (hasHeader && allNumbers && (repeated || !counting)) {
                throw new InputException(records + ": expected a header, but found only numbers, so the first row"
                        + " looks like data. " + MissingHeader.FIX);
            }
            if (hasHeader && repeated) {
                throw new InputException(records + ": two columns are named " + Wording.quoted(name)
                        + ". The first line of the table must give each column its own name. " + MissingHeader.FIX);
            }
            fields.add(new Field(hasHeader ? name : Integer.toString(fields.size() + 1), Field.Type.UNTYPED));
        }
        return fields;
    }

    @Override
    public TableHeader header() {
        return header;
    }

    @Override
    protected String[] nextRow() {
        String[] cells = firstIsDue ? firstCells : next();
        firstIsDue = false;
        for (; cells != null; cells = next()) {
            if (hasHeader && cells.length > 1 && Arrays.equals(cells, firstCells)) {
                job.notice(file + " repeats its header among the rows. The repeats are skipped.");
            } else if (!isEmpty(cells) || firstCells.length == 1 && quotedEmptyCell) {
                rowsRead++;
                return cells.length == firstCells.length ? cells : fitted(cells);
            }
        }
        return null;
    }

    /** Separators left over at the end of a row or of the header are no fault. */
    private String[] fitted(String[] cells) {
        String[] longer = cells.length > firstCells.length ? cells : firstCells;
        for (int index = Math.min(cells.length, firstCells.length); index < longer.length; index++) {
            if (!longer[index].isEmpty()) {
                throw new InputException(RowOrigins.place(file, rowsRead, line()) + ": the row has "
                        + Wording.count(cells.length, "cell") + ", but the " + (hasHeader ? "header" : "row")
                        + " on line " + firstLine + " has " + firstCells.length + ". "
                        + (longer == cells
                                ? "Put quotes around a cell that holds the separator, and remove any title."
                                        + (rowsRead == 1 && hasHeader
                                                ? " If rows start with their names, as in R, name that column."
                                                : "")
                                : "Complete the row, or remove it if it is a note or a total."));
            }
        }
        String[] whole = new String[firstCells.length];
        Arrays.setAll(whole, index -> index < cells.length ? cells[index] : "");
        return whole;
    }

    /** The next record's cells without padding, or null at the end. */
    private String[] next() {
        String[] cells = records.next();
        if (cells != null) {
            quotedEmptyCell = cells.length == 1 && cells[0] != null && cells[0].isEmpty();
            Arrays.setAll(cells, index -> cells[index] == null ? "" : Csv.restored(Padding.stripped(cells[index])));
        }
        return cells;
    }

    private static boolean isEmpty(String[] cells) {
        for (String cell : cells) {
            if (!cell.isEmpty()) {
                return false;
            }
        }
        return true;
    }

    @Override
    protected long line() {
        return records.line();
    }

    @Override
    protected DecimalMark decimalMark() {
        return decimalMark;
    }
}
