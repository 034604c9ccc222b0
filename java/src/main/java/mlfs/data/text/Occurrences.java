package mlfs.data.text;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import mlfs.common.Job;
import mlfs.data.Column;

/** The distinct terms of each row of a slice, by their numbers in a table. */
final class Occurrences {
    /** Gives a term its number, or {@link TermTable#ABSENT} to pass it over. */
    interface Numbering {
        int of(char[] chars, int from, int to);
    }

    private final int firstRow;
    private final int[][] rows;

    private Occurrences(int firstRow, int[][] rows) {
        this.firstRow = firstRow;
        this.rows = rows;
    }

    static Occurrences in(List<String> texts, Slice slice, TermScanner scanner, Numbering numbering, Job job) {
        int[][] rows = new int[slice.to() - slice.from()][];
        RowTerms found = new RowTerms(numbering);
        for (int row = 0; row < rows.length; row++) {
            job.checkCancelled();
            scanner.scan(texts.get(slice.from() + row), found);
            rows[row] = found.take();
        }
        return new Occurrences(slice.from(), rows);
    }

    /** Replaces each term's number, with {@link TermTable#ABSENT} to drop it. */
    void renumber(int[] numbers) {
        for (int[] row : rows) {
            for (int entry = 0; entry < row.length; entry++) {
                row[entry] = numbers[row[entry]];
            }
        }
    }

    /** The number of rows that hold each term. */
    static int[] counts(List<Occurrences> slices, int termCount) {
        int[] counts = new int[termCount];
        for (Occurrences slice : slices) {
            for (int[] row : slice.rows) {
                for (int term : row) {
                    if (term != TermTable.ABSENT) {
                        counts[term]++;
                    }
                }
            }
        }
        return counts;
    }

    /** A column for each term. */
    static List<Column> columns(List<Occurrences> slices, int termCount) {
        int[] filled = counts(slices, termCount);
        int[][] cells = new int[termCount][];
        Arrays.setAll(cells, term -> filled[term] == 0 ? null : new int[filled[term]]);
        Arrays.fill(filled, 0);
        for (Occurrences slice : slices) {
            for (int row = 0; row < slice.rows.length; row++) {
                for (int term : slice.rows[row]) {
                    if (term != TermTable.ABSENT) {
                        cells[term][filled[term]++] = slice.firstRow + row;
                    }
                }
            }
        }
        List<Column> columns = new ArrayList<>(termCount);
        for (int[] holders : cells) {
            columns.add(holders == null ? Column.EMPTY : Column.ones(holders));
        }
        return columns;
    }
}
