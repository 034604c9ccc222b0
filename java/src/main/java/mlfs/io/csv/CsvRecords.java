package mlfs.io.csv;

import java.io.IOException;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.util.Iterator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import mlfs.common.InputException;
import mlfs.common.Job;
import mlfs.io.source.InputLimit;
import mlfs.io.source.TextFile;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;

/**
 * The records of a table. Tab-separated text is often written without any quoting, which may show only far into the
 * file. From the first quote that encloses no cell, such a file is read with quotes as ordinary characters.
 */
final class CsvRecords {
    private static final int KEPT_BEHIND = 1 << 16;

    /** A table of commas or semicolons may have one cell that looks like several rows by chance, but hardly more. */
    private static final int LINES_THAT_LOOK_LIKE_ROWS = 4;

    private final TextFile file;
    private final CsvLayout layout;
    private final Job job;
    private final char separator;
    private CSVParser parser;
    private Iterator<CSVRecord> records;
    private long recordsRead;
    private long linesBefore;
    private long line;
    private long charactersInRecord;
    private long separatorsInRecord;

    /** What the parser was fed from the start of line {@code fedLine}; null once quotes cannot be given up. */
    private StringBuilder fed;

    private long fedLine = 1;
    private long fedPosition;

    CsvRecords(TextFile file, CsvLayout layout, Job job) {
        this.file = file;
        this.layout = layout;
        this.job = job;
        separator = layout.format().getDelimiterString().charAt(0);
        fed = separator == '\t' && layout.format().isQuoteCharacterSet() ? new StringBuilder() : null;
        start(layout.format());
    }

    private void start(CSVFormat format) {
        try {
            parser = format.parse(bounded());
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
                if (fed != null && charactersInRecord + length > InputLimit.LINE_LENGTH.most && startsWithWholeRow()) {
                    // A quote is still open. Ending the input here makes the parser report it.
                    return -1;
                }
                int count = file.read(into, offset, length);
                for (int at = offset; at < offset + count; at++) {
                    separatorsInRecord += into[at] == separator ? 1 : 0;
                }
                if (fed != null && count > 0) {
                    fed.append(into, offset, count);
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
        line = linesBefore + parser.getCurrentLineNumber() + 1;
        charactersInRecord = 0;
        separatorsInRecord = 0;
        try {
            if (!records.hasNext()) {
                return null;
            }
        } catch (UncheckedIOException e) {
            if (fed != null && startsWithWholeRow()) {
                return nextWithoutQuoting();
            }
            throw new InputException(
                    this + ": a quoted cell is not closed, or has text after its closing quote. Put the whole cell in"
                            + " quotes, and double each quote inside it.",
                    e);
        }
        CSVRecord record = records.next();
        if (linesBefore + parser.getCurrentLineNumber() > line) {
            int swallowed = wholeRowsIn(record);
            if (fed != null && swallowed > 1) {
                return nextWithoutQuoting();
            }
            if (swallowed >= LINES_THAT_LOOK_LIKE_ROWS) {
                job.notice(this + ": a quoted cell runs over " + swallowed + " lines that each look like a row. They"
                        + " are read as one row. If the quote is part of the text, put the cell"
                        + " in quotes and double it.");
            }
        }
        if (fed != null && record.getCharacterPosition() - fedPosition > KEPT_BEHIND) {
            fed.delete(0, (int) (record.getCharacterPosition() - fedPosition));
            fedPosition = record.getCharacterPosition();
            fedLine = line;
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

    private boolean startsWithWholeRow() {
        String text = fedFromThisLine();
        int end = text.lines().findFirst().orElse("").length();
        return isWholeRow(text.substring(0, end)) && text.lastIndexOf('"', end) >= 0;
    }

    private String fedFromThisLine() {
        Matcher lineEnd = Pattern.compile("\r\n?|\n").matcher(fed);
        int start = 0;
        for (long own = fedLine; own < line && lineEnd.find(); own++) {
            start = lineEnd.end();
        }
        return fed.substring(start);
    }

    private String[] nextWithoutQuoting() {
        job.notice(this + " has a quote that encloses no cell. From there on each line is one row, and quotes are"
                + " read as part of the text.");
        file.unread(fedFromThisLine());
        fed = null;
        linesBefore = line - 1;
        start(CsvLayout.bareTabs());
        return nextOfAny();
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
