package mlfs.io.csv;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import mlfs.common.InputException;
import mlfs.common.Job;
import mlfs.common.Options;
import mlfs.data.Cells;
import mlfs.io.Csv;
import mlfs.io.ReadOptions;
import mlfs.io.source.InputLimit;
import mlfs.io.source.Padding;
import mlfs.io.source.RowOrigins;
import mlfs.io.source.TextFile;
import mlfs.io.source.Wording;
import mlfs.io.table.DecimalMark;
import mlfs.io.table.Expected;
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
    private final boolean everyRow;
    /** A row that has been read, and follows any blank ones that are due. */
    private String[] held;

    private long blanksDue;
    private long rowsRead;
    /** In a table of one column, only quotes tell an empty cell from an empty line. */
    private boolean quotedEmptyCell;

    /** Without a header the columns are named 1, 2, 3 and so on. */
    public CsvReader(TextFile text, Options options, Expected expected, Job job) {
        this.file = text.path();
        this.job = job;
        hasHeader = !options.get(ReadOptions.NO_HEADER);
        everyRow = expected.everyRow();
        CsvLayout layout = CsvLayout.of(text, options, hasHeader ? expected.columns() : List.of());
        decimalMark = new DecimalMark(!layout.format().getDelimiterString().equals(",") || layout.width() == 1);
        records = new CsvRecords(text, layout, job);
        skipTitle(layout);
        String[] cells = next();
        for (; cells != null && isEmpty(cells); cells = next()) {
            blanksDue += !hasHeader && everyRow && cells.length == layout.width() ? 1 : 0;
        }
        if (cells == null) {
            throw new InputException(file + " is empty. A table needs a header of column names, then its rows.");
        }
        firstCells = cells;
        firstLine = records.line();
        held = hasHeader ? null : cells;
        InputLimit.COLUMNS.check(cells.length, records);
        if (!hasHeader && everyRow && !expected.isTraining() && !options.has(ReadOptions.SKIP_ROWS)) {
            MissingHeader.refuseNames(cells, expected, records);
        }
        boolean survey = hasHeader && layout.hasSurveyRows();
        if (survey) {
            next();
            next();
            job.notice(file + " has Qualtrics' two rows of questions and ImportId under its header. They are skipped.");
        }
        boolean doubtful = hasHeader && !survey && MissingHeader.isLikely(layout.firstRecords());
        header = TableHeader.withRepeats(file, "", fields()).withDoubt(doubtful ? MissingHeader.warning(records) : "");
    }

    private void skipTitle(CsvLayout layout) {
        for (int above = 0; above < layout.headerRecord() && hasHeader; above++) {
            String[] title = next();
            if (!isEmpty(title)) {
                job.notice(records + " is taken for a title and skipped: "
                        + Wording.quoted(String.join(" ", title).strip()) + ". " + ReadOptions.SKIP_ROWS
                        + " says how many rows stand above the header.");
            }
        }
        if (!hasHeader && !everyRow && layout.headerRecord() > 0) {
            job.notice(file + " starts with a line that is nearly empty. Without a header that is read as a row; if it"
                    + " is a title, add " + ReadOptions.SKIP_ROWS + " " + layout.headerRecord());
        }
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
        long blankLines = 0;
        while (held == null) {
            String[] cells = next();
            if (cells == null) {
                return null;
            } else if (hasHeader && cells.length > 1 && Arrays.equals(cells, firstCells)) {
                job.notice(file + " repeats its header among the rows. The repeats are skipped.");
            } else if (!isEmpty(cells) || (firstCells.length == 1 ? quotedEmptyCell : everyRow && cells.length > 1)) {
                held = cells;
                blanksDue = blankLines;
            } else if (everyRow && firstCells.length == 1) {
                // An empty line is an empty cell, unless it only ends the file.
                blankLines++;
            }
        }
        rowsRead++;
        if (blanksDue > 0) {
            blanksDue--;
            return Collections.nCopies(firstCells.length, "").toArray(String[]::new);
        }
        String[] cells = held;
        held = null;
        return cells.length == firstCells.length ? cells : fitted(cells);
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
                                ? "Put quotes around a cell that holds the separator, or name that with "
                                        + ReadOptions.DELIMITER + ", and skip any title with " + ReadOptions.SKIP_ROWS
                                        + "."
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
