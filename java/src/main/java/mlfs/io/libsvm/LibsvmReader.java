package mlfs.io.libsvm;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import mlfs.common.InputException;
import mlfs.common.Job;
import mlfs.io.source.ChunkSize;
import mlfs.io.source.Decimal;
import mlfs.io.source.InputLimit;
import mlfs.io.source.Lines;
import mlfs.io.source.RowOrigins;
import mlfs.io.source.TextFile;
import mlfs.io.source.Wording;

/** Reads multi-label LIBSVM rows, such as {@code 0,3 1:0.5 7:1}, and Extreme Classification's line of counts. */
public final class LibsvmReader {
    private static final Pattern COUNTS = Pattern.compile("\\s*(\\d{1,18})\\s+(\\d{1,18})\\s+(\\d{1,18})\\s*");
    private static final int UNDECLARED = -1;

    private final TextFile file;
    private final Lines lines;
    private final Job job;
    private long declaredRows = UNDECLARED;
    private int declaredFeatures = UNDECLARED;
    private int declaredLabels = UNDECLARED;
    private long rowsRead;

    public LibsvmReader(TextFile file, Job job) {
        this.file = file;
        this.lines = new Lines(file);
        this.job = job;
    }

    /** Adds the next rows to the given columns, after {@code firstRow} others. None are left at the end. */
    public RowOrigins read(IndexedColumns features, IndexedColumns labels, int firstRow, ChunkSize chunk) {
        RowOrigins places = new RowOrigins(file.path(), rowsRead);
        long characters = 0;
        while (chunk.hasRoom(places.rowCount(), characters)) {
            if (!lines.advance()) {
                finish(features, labels);
                break;
            }
            int first = skipSpace(lines.start);
            if (first < lines.end && lines.chars[first] == '#' || first == lines.end && !blankLineIsRow()) {
                continue;
            }
            if (rowsRead > 0 || declaredRows != UNDECLARED || !readCounts()) {
                int row = firstRow + places.add(lines.number());
                readFeatures(readLabels(first, labels, row), features, row);
                rowsRead++;
                characters += lines.end - lines.start;
            }
        }
        return places;
    }

    /** A row without labels or features is written as one space. Only a count tells it from an empty line. */
    private boolean blankLineIsRow() {
        if (declaredRows != UNDECLARED) {
            return rowsRead < declaredRows;
        }
        if (lines.start < lines.end) {
            job.notice(file.path() + " has lines of only spaces. Each is read as a row without labels or features.");
        }
        return lines.start < lines.end;
    }

    private boolean readCounts() {
        Matcher counts = COUNTS.matcher(new String(lines.chars, lines.start, lines.end - lines.start));
        if (!counts.matches()) {
            return false;
        }
        InputLimit.COLUMNS.check(Long.parseLong(counts.group(2)), lines);
        InputLimit.LABELS.check(Long.parseLong(counts.group(3)), lines);
        declaredRows = Long.parseLong(counts.group(1));
        declaredFeatures = Integer.parseInt(counts.group(2));
        declaredLabels = Integer.parseInt(counts.group(3));
        return true;
    }

    private void finish(IndexedColumns features, IndexedColumns labels) {
        if (declaredRows != UNDECLARED) {
            if (rowsRead != declaredRows) {
                throw new InputException(file.path() + " has " + Wording.count(rowsRead, "row")
                        + ", counting empty lines, but its first line announces " + declaredRows
                        + ". Check that the file is whole, or correct the count.");
            }
            features.declare(declaredFeatures, file.path());
            labels.declare(declaredLabels, file.path());
        }
    }

    /** Returns where the features start. */
    private int readLabels(int first, IndexedColumns labels, int row) {
        char[] chars = lines.chars;
        int at = first;
        while (at < lines.end && chars[at] != '#') {
            int end = at;
            while (end < lines.end && chars[end] > ' ' && chars[end] != ',' && chars[end] != ':') {
                end++;
            }
            if (end < lines.end && chars[end] == ':') {
                break;
            }
            int label = Decimal.index(chars, at, end);
            if (label < 0) {
                throw unexpected(at, "a label's number (0 or more)");
            }
            labels.add(label, row, 1, lines);
            at = skipSpace(end);
            if (at == lines.end || chars[at] != ',') {
                break;
            }
            at = skipSpace(at + 1);
        }
        return at;
    }

    private void readFeatures(int first, IndexedColumns features, int row) {
        char[] chars = lines.chars;
        int end = lines.end;
        for (int at = first; at < end && chars[at] != '#'; at = skipSpace(at)) {
            int start = at;
            int index = 0;
            for (; at < end && chars[at] >= '0' && chars[at] <= '9'; at++) {
                index = Math.min(10 * index + chars[at] - '0', InputLimit.COLUMNS.most + 1);
            }
            int colon = at;
            while (at < end && chars[at] > ' ') {
                at++;
            }
            double value = Double.NaN;
            if (colon > start && colon < at && chars[colon] == ':') {
                value = at == colon + 2 && chars[colon + 1] == '1' ? 1 : Decimal.parse(chars, colon + 1, at);
            }
            if (!Double.isFinite(value) && !new String(chars, start, at - start).matches("qid:\\d+|\\d+:(?i:nan)")) {
                throw unexpected(start, "index:number");
            }
            if (colon > start && !features.add(index, row, value, lines)) {
                throw lines.error("feature " + index + " is given twice. Keep one.");
            }
        }
    }

    private int skipSpace(int from) {
        int at = from;
        while (at < lines.end && lines.chars[at] <= ' ') {
            at++;
        }
        return at;
    }

    private InputException unexpected(int at, String expected) {
        String token = new String(lines.chars, at, lines.end - at).split("\\s", 2)[0];
        return lines.error("expected " + expected + ", but found " + Wording.quoted(token)
                + ". A LIBSVM row is its labels, then its features: 0,3 1:0.5 7:1");
    }
}
