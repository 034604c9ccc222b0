package mlfs.io.csv;

import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import mlfs.common.Job;
import mlfs.io.source.Lines;
import mlfs.io.source.TextFile;

/**
 * Tab-separated text is often written without any quoting, which may show only far into the file. This passes on its
 * lines, and quotes the cells of a row in which a quote encloses no cell, so that the parser takes it as text.
 */
final class StrayQuotes implements Supplier<String> {
    private static final Pattern QUOTED = Pattern.compile(" *+\"(?:[^\"]++|\"\")*+\" *+");
    private static final Pattern OPENED = Pattern.compile(" *+\"(?:[^\"]++|\"\")*+");
    private static final int PART = 1 << 13;

    private final Path file;
    private final Lines lines;
    private final int width;
    private final Job job;
    /** Lines that were read to judge an earlier one. */
    private final Deque<String> ahead = new ArrayDeque<>();

    private boolean withinCell;
    private boolean told;

    StrayQuotes(TextFile file, int width, Job job) {
        this.file = file.path();
        this.lines = new Lines(file);
        this.width = width;
        this.job = job;
    }

    /** The next lines, or nothing at the end. */
    @Override
    public String get() {
        StringBuilder part = new StringBuilder();
        while (part.length() < PART && (!ahead.isEmpty() || lines.advance())) {
            String line = ahead.isEmpty() ? lines.text() : ahead.remove();
            part.append(line.indexOf('"') < 0 ? line : mended(line)).append('\n');
        }
        return part.toString();
    }

    private String mended(String line) {
        String[] cells = line.split("\t", -1);
        long number = lines.number() - ahead.size();
        if (withinCell || cells.length != width || !hasStrayQuote(cells)) {
            Stream.of(cells).forEach(this::follow);
            return line;
        }
        if (!told) {
            job.notice(file + ", line " + number + " has a quote that encloses no cell. Such a line is one row,"
                    + " and its quotes are read as part of the text.");
            told = true;
        }
        return Stream.of(cells)
                .map(cell -> '"' + cell.replace("\"", "\"\"") + '"')
                .collect(Collectors.joining("\t"));
    }

    /** A quote opens only at the start of a cell, and within one is doubled. */
    private void follow(String cell) {
        if (withinCell || cell.stripLeading().startsWith("\"")) {
            withinCell ^= cell.chars().filter(c -> c == '"').count() % 2 == 1;
        }
    }

    /** A quote that stays open starts a cell of several lines, unless the next line is a whole row too. */
    private boolean hasStrayQuote(String[] cells) {
        for (int index = 0; index < cells.length; index++) {
            if (cells[index].stripLeading().startsWith("\"")
                    && !QUOTED.matcher(cells[index]).matches()) {
                String rest = String.join("\t", Arrays.copyOfRange(cells, index, cells.length));
                return !OPENED.matcher(rest).matches() || nextIsWholeRow();
            }
        }
        return false;
    }

    private boolean nextIsWholeRow() {
        while ((ahead.isEmpty() || ahead.getLast().isBlank()) && ahead.size() < PART && lines.advance()) {
            ahead.add(lines.text());
        }
        return ahead.isEmpty() || ahead.getLast().isBlank() || ahead.getLast().split("\t", -1).length == width;
    }
}
