package mlfs.io.csv;

import java.io.IOException;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.util.Iterator;
import mlfs.common.InputException;
import mlfs.common.Job;
import mlfs.io.source.InputLimit;
import mlfs.io.source.TextFile;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;

/** The records of a table, within the limits. */
final class CsvRecords {
    /** A table may have one cell that looks like several rows by chance, but hardly more. */
    private static final int LINES_THAT_LOOK_LIKE_ROWS = 4;

    private final TextFile file;
    private final CsvLayout layout;
    private final Job job;
    private final char separator;
    private final CSVParser parser;
    private final Iterator<CSVRecord> records;
    private long recordsRead;
    private long line;
    private long charactersInRecord;
    private long separatorsInRecord;

    CsvRecords(TextFile text, CsvLayout layout, Job job) {
        this.layout = layout;
        this.job = job;
        separator = layout.format().getDelimiterString().charAt(0);
        boolean mayStray = separator == '\t' && layout.format().isQuoteCharacterSet();
        file = mayStray ? new TextFile(text.path(), new StrayQuotes(text, layout.width(), job), job) : text;
        try {
            parser = layout.format().parse(bounded());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        records = parser.iterator();
    }

    /** The parser holds a whole record, so the limits are checked on what it is fed. */
    private Reader bounded() {
        return new Reader() {
            @Override
            public int read(char[] into, int offset, int length) {
                int count = file.read(into, offset, length);
                for (int at = offset; at < offset + count; at++) {
                    separatorsInRecord += into[at] == separator ? 1 : 0;
                }
                charactersInRecord += count;
                InputLimit.LINE_LENGTH.check(charactersInRecord, CsvRecords.this);
                InputLimit.COLUMNS.check(separatorsInRecord - length, CsvRecords.this);
                return count;
            }

            @Override
            public void close() {
                // The file belongs to the caller.
            }
        };
    }

    /** The next record's cells, or null at the end. An empty line in a table of one column is one null cell. */
    String[] next() {
        String[] cells = nextOfAny();
        while (cells != null && layout.skipped().has(++recordsRead)) {
            cells = nextOfAny();
        }
        return cells;
    }

    private String[] nextOfAny() {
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
        CSVRecord record = records.next();
        if (parser.getCurrentLineNumber() > line) {
            int swallowed = wholeRowsIn(record);
            if (swallowed >= LINES_THAT_LOOK_LIKE_ROWS) {
                job.notice(this + ": a quoted cell runs over " + swallowed + " lines that each look like a row. They"
                        + " are read as one row. If the quote is part of the text, put the cell"
                        + " in quotes and double it.");
            }
        }
        return record.values();
    }

    /** How many lines a record has, if each would be a whole row by itself; else 0. */
    private int wholeRowsIn(CSVRecord record) {
        String text = String.join(String.valueOf(separator), record.values());
        return text.lines().allMatch(own -> own.isBlank() || isWholeRow(own))
                ? (int) text.lines().filter(own -> !own.isBlank()).count()
                : 0;
    }

    private boolean isWholeRow(String text) {
        return layout.width() > 1 && text.chars().filter(c -> c == separator).count() == layout.width() - 1;
    }

    long line() {
        return line;
    }

    /** The place, for messages. */
    @Override
    public String toString() {
        return file.path() + ", line " + line;
    }
}
