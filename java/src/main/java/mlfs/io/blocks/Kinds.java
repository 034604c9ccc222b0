package mlfs.io.blocks;

import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.DoubleStream;
import mlfs.common.Job;
import mlfs.data.Cells;
import mlfs.data.InputColumn;
import mlfs.data.Kind;
import mlfs.data.MissingWords;
import mlfs.io.source.Dates;
import mlfs.io.source.Wording;
import mlfs.io.table.CellCollector;
import mlfs.io.table.Typed;

/** Tells a column's kind: from the type that its source declares, and else from its cells. */
public final class Kinds {
    /** This many different numbers for each different word make the words placeholders, as {@code <5} is. */
    private static final int NUMBERS_FOR_A_WORD = 5;

    private static final int LISTS_COMPARED = 100;
    private static final Pattern NESTED = Pattern.compile("\\[\\s*+[\\[{]");

    private final RawColumn column;
    private final InputColumn asNumbers;
    private int distinctNumbers;
    private int distinctWords;
    private int numbers;
    private int words;
    /** Cells such as NULL and None, which are missing among numbers and values among words. */
    private int nulls;

    private int dates;
    private int lists;
    private int flags;
    private boolean yearLast;
    private boolean zeroPadded;
    private boolean onlyDigits = true;

    private Kinds(RawColumn column) {
        this.column = column;
        asNumbers = column.as(Kind.NUMBER);
    }

    /** Empty for a column that can give no features, such as one of lists of objects. */
    public static Optional<Kind> of(RawColumn column, Job job) {
        return switch (column.field().type()) {
            case NUMERIC, BOOLEAN -> Optional.of(Kind.NUMBER);
            case NOMINAL ->
                Optional.of(column.field().values().equals(List.of("0", "1")) ? Kind.NUMBER : Kind.CATEGORY);
            case CATEGORY -> Optional.of(Kind.CATEGORY);
            case DATE -> Optional.of(Kind.DATE);
            case STRING -> Optional.of(Kind.TEXT);
            case RELATIONAL, HIERARCHICAL -> Optional.empty();
            case UNTYPED, WORDS ->
                column.coded() != null
                        ? Optional.of(Kind.NUMBER)
                        : column.vectors() != null ? Optional.of(Kind.VECTOR) : new Kinds(column).byCells(job);
        };
    }

    private Optional<Kind> byCells(Job job) {
        Typed spellings = column.text().spellings(column.name());
        int[] counts = Cells.counts(
                spellings.cells(),
                spellings.feature().values().size(),
                column.table().rowCount());
        for (int value = 0; value < counts.length; value++) {
            if (counts[value] > 0) {
                count(spellings.feature().values().get(value), counts[value]);
            }
        }
        if (lists > 0 && lists == words && numbers == 0) {
            return ofLists();
        }
        if (2 * dates > numbers + words) {
            return Optional.of(ofDates(job));
        }
        if (numbers + words == 0) {
            return Optional.of(nulls > 0 ? Kind.CATEGORY : Kind.NUMBER);
        }
        boolean numeric =
                words == 0 || numbers > words + nulls || distinctNumbers >= NUMBERS_FOR_A_WORD * distinctWords;
        if (numeric && (column.declaresWords() || zeroPadded && onlyDigits)) {
            job.notice(Wording.quoted(column.name()) + " holds numbers "
                    + (zeroPadded ? "with leading zeros" : "saved as text")
                    + ", and they are read as codes. If they are amounts, add " + column.typeFlag(Kind.NUMBER));
            return Optional.of(Kind.CATEGORY);
        }
        return Optional.of(
                numeric || flags == words && numbers == 0 && !column.declaresWords() ? Kind.NUMBER : Kind.CATEGORY);
    }

    private void count(String cell, int rows) {
        double number = column.table().decimalMark().parse(cell);
        if (Double.isNaN(number) && asNumbers.isMissing(cell)) {
            nulls += MissingWords.isAny(cell) && !MissingWords.isCertain(cell) ? rows : 0;
        } else if (!Double.isNaN(number)
                || NumberBlock.DRESSED.matcher(cell).matches()
                || NumberBlock.isInfinity(cell)) {
            numbers += rows;
            distinctNumbers++;
            zeroPadded |= CellCollector.isZeroPadded(cell);
            onlyDigits &= number == Math.rint(number);
        } else {
            words += rows;
            distinctWords++;
            if (Dates.looksLikeOne(cell)) {
                dates += rows;
                yearLast = yearLast || Dates.hasYearLast(cell);
            }
            lists += ListBlock.isBracketed(cell) ? rows : 0;
            flags += cell.equalsIgnoreCase("true") || cell.equalsIgnoreCase("false") ? rows : 0;
        }
    }

    private Kind ofDates(Job job) {
        if (!yearLast || DateBlock.dayFirst(column).isPresent()) {
            return Kind.DATE;
        }
        job.notice(
                Wording.quoted(column.name()) + " holds dates that could start with the day or the month, so they are"
                        + " not read as dates. Write them with the year first, as in 2024-01-31.");
        return Kind.CATEGORY;
    }

    /** A list of items has no fractions, and names no item twice. */
    private Optional<Kind> ofLists() {
        if (column.text().stream().anyMatch(cell -> NESTED.matcher(cell).lookingAt())) {
            return Optional.empty();
        }
        List<Optional<double[]>> first = column.text().stream()
                .filter(ListBlock::isBracketed)
                .limit(LISTS_COMPARED)
                .map(cell -> VectorBlock.numbers(cell, asNumbers))
                .toList();
        if (first.stream().anyMatch(Optional::isEmpty)) {
            return Optional.of(Kind.LIST);
        }
        List<double[]> vectors = first.stream().map(Optional::get).toList();
        boolean fractions =
                vectors.stream().flatMapToDouble(DoubleStream::of).anyMatch(number -> Math.abs(number % 1) > 0);
        boolean oneLength = vectors.stream().allMatch(vector -> vector.length == vectors.get(0).length);
        boolean repeats = vectors.stream()
                .anyMatch(vector -> DoubleStream.of(vector).distinct().count() < vector.length);
        return Optional.of(fractions || oneLength && repeats ? Kind.VECTOR : Kind.LIST);
    }
}
