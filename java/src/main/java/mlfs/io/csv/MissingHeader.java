package mlfs.io.csv;

import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import mlfs.common.InputException;
import mlfs.data.Cells;
import mlfs.data.MissingWords;
import mlfs.io.ReadOptions;
import mlfs.io.source.Wording;
import mlfs.io.table.Expected;

/** Tells when what was taken for a table's header is more likely its first row. */
final class MissingHeader {
    static final String FIX = "If the file has no header, add " + ReadOptions.NO_HEADER
            + ", and give columns by their position, as in --text 1 --label-list 2.";

    private static final Pattern NAME = Pattern.compile("\\p{L}[\\p{L}\\p{N}_.-]*");
    private static final int WORDS_OF_A_SENTENCE = 5;
    private static final Pattern BETWEEN_TAGS = Pattern.compile("\\s*[,;|]\\s*");

    private MissingHeader() {}

    static String warning(Object place) {
        return place + ": the first row looks like data, but is taken for the header. " + FIX;
    }

    /** A model of a table without a header may be given one with a header, which would get an answer too. */
    static void refuseNames(String[] firstCells, Expected expected, Object place) {
        if (Stream.of(firstCells).allMatch(cell -> NAME.matcher(cell).matches() && !expected.knows(cell))) {
            throw new InputException(place + ": the model was trained on a table without a header, but "
                            + Wording.names(List.of(firstCells)) + " looks like one. If it is, add "
                            + ReadOptions.SKIP_ROWS + " 1; if it is a row, add " + ReadOptions.NO_HEADER + ".")
                    .about(ReadOptions.SKIP_ROWS, ReadOptions.NO_HEADER);
        }
    }

    /** A word above numbers is a name, which settles it. Otherwise one name that is like its cells is enough. */
    static boolean isLikely(List<List<String>> records) {
        if (records.size() < 2) {
            return false;
        }
        List<String> names = records.get(0);
        List<List<String>> rows = records.stream()
                .filter(row -> row.size() == names.size() && !row.equals(names))
                .toList();
        boolean numbered = areNumbered(names);
        boolean likely = false;
        for (int column = 0; column < names.size(); column++) {
            int index = column;
            String name = names.get(index);
            List<String> cells = rows.stream()
                    .map(row -> row.get(index))
                    .filter(cell -> !cell.isEmpty())
                    .toList();
            if (MissingWords.isAny(name) || cells.isEmpty() || numbered && isNumber(name)) {
                continue;
            }
            if (name.chars().anyMatch(Character::isLetter) && !isNumber(name) && areNumbers(cells)) {
                return false;
            }
            likely |= isLike(name, cells);
        }
        return likely;
    }

    private static boolean isLike(String name, List<String> cells) {
        Set<String> tags = cells.stream().flatMap(BETWEEN_TAGS::splitAsStream).collect(Collectors.toSet());
        String shape = name.replaceAll("\\d+", "0");
        return BETWEEN_TAGS.splitAsStream(name).anyMatch(tags::contains)
                || isNumber(name) && areNumbers(cells)
                || cells.stream().allMatch(cell -> cell.replaceAll("\\d+", "0").equals(shape))
                || isSentence(name)
                        && 2 * cells.stream().filter(MissingHeader::isSentence).count() > cells.size();
    }

    /** Names that count up, as a data frame's do when it was given none. */
    private static boolean areNumbered(List<String> names) {
        double[] numbers = names.stream()
                .mapToDouble(Cells::number)
                .filter(Double::isFinite)
                .toArray();
        return numbers.length > 2 && IntStream.range(1, numbers.length).allMatch(i -> numbers[i] == numbers[i - 1] + 1);
    }

    private static boolean areNumbers(List<String> cells) {
        return cells.stream().allMatch(MissingHeader::isNumber);
    }

    private static boolean isNumber(String cell) {
        return !Double.isNaN(Cells.number(cell));
    }

    private static boolean isSentence(String cell) {
        return cell.split("\\s+").length >= WORDS_OF_A_SENTENCE;
    }
}
