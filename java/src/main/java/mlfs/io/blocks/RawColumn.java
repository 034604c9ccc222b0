package mlfs.io.blocks;

import java.util.List;
import java.util.stream.Stream;
import mlfs.common.InputException;
import mlfs.common.Options;
import mlfs.data.Column;
import mlfs.data.InputColumn;
import mlfs.data.Kind;
import mlfs.data.MissingWords;
import mlfs.io.ReadOptions;
import mlfs.io.source.Padding;
import mlfs.io.source.Wording;
import mlfs.io.table.Field;
import mlfs.io.table.RawTable;
import mlfs.io.table.TextColumn;

/**
 * One column of a table, on its way to becoming features.
 *
 * @param options those that the table is read with
 */
public record RawColumn(RawTable table, int index, Options options) {
    public Field field() {
        return table.fields().get(index);
    }

    public String name() {
        return field().name();
    }

    /** Null if the cells came as text. */
    Column coded() {
        return table.coded()[index];
    }

    /** Null if the cells came in another form. */
    Column[] vectors() {
        return table.vectors()[index];
    }

    TextColumn text() {
        return table.text(index);
    }

    /** This column as training first sees it: of a kind, with the missing words that the options give it. */
    public InputColumn as(Kind kind) {
        InputColumn usual = InputColumn.of(name(), kind);
        return options.has(ReadOptions.MISSING) ? usual.withMissing(MissingWords.of(kind, missingWords())) : usual;
    }

    List<String> missingWords() {
        return options.all(ReadOptions.MISSING).stream()
                .flatMap(words -> Stream.of(words.split(",", -1)))
                .map(Padding::stripped)
                .toList();
    }

    /** Whether a missing cell is a null in the source, so that a word such as NA is meant as it stands. */
    boolean declaresWords() {
        Field.Type type = field().type();
        return type == Field.Type.WORDS || type == Field.Type.CATEGORY || type == Field.Type.NOMINAL;
    }

    /** The error for a cell that is not of its column's kind. Only training has the choice of options. */
    InputException wrongCell(int row, String holds, String fix, boolean training) {
        String cell = table.cell(index, row);
        String fault = table.places().apply(row) + ": column " + Wording.quoted(name()) + " holds " + holds
                + ", but this cell is " + Wording.quoted(cell) + ". " + fix;
        if (!training) {
            return new InputException(fault);
        }
        String where = row == 0 && cell.chars().noneMatch(Character::isDigit)
                ? " If the row is a second header, add " + ReadOptions.SKIP_ROWS + " 2-2."
                : row == table.rowCount() - 1 ? " If the last row holds totals, remove it." : "";
        boolean word = cell.length() <= Wording.MOST_CHARACTERS && !cell.contains(",");
        return new InputException(fault + where
                        + (word
                                ? " If it means missing, add " + Wording.flags(ReadOptions.MISSING, List.of(cell)) + "."
                                : "")
                        + " To read the column as categories, add " + typeFlag(Kind.CATEGORY) + "; to leave it out, "
                        + Wording.flags(ReadOptions.IGNORE, List.of(name())) + ".")
                .about(ReadOptions.MISSING, ReadOptions.TYPE, ReadOptions.IGNORE);
    }

    public String typeFlag(Kind kind) {
        return Wording.flags(ReadOptions.TYPE, List.of(name() + "=" + kind));
    }
}
