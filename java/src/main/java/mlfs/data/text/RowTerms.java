package mlfs.data.text;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Collects the numbers of one row's terms after another, each once. Pieces are most of all terms, and looking one up
 * misses the processor's cache, so it remembers the numbers of each word's pieces.
 */
final class RowTerms implements TermScanner.Sink {
    /** The common words are among the first that come. */
    private static final int MOST_WORDS_REMEMBERED = 1 << 17;

    private final Occurrences.Numbering numbering;
    private final TermTable words = new TermTable();
    private final List<int[]> piecesByWord = new ArrayList<>();

    private long[] seen = new long[16];
    private int[] numbers = new int[256];
    private int size;

    RowTerms(Occurrences.Numbering numbering) {
        this.numbering = numbering;
    }

    @Override
    public void accept(char[] chars, int from, int to) {
        int number = numbering.of(chars, from, to);
        if (number != TermTable.ABSENT) {
            makeRoom(1);
            numbers[size++] = number;
        }
    }

    @Override
    public void piecesOf(char[] chars, int from, int to, Runnable cut) {
        int word = words.find(chars, from, to);
        if (word != TermTable.ABSENT) {
            int[] pieces = piecesByWord.get(word);
            makeRoom(pieces.length);
            System.arraycopy(pieces, 0, numbers, size, pieces.length);
            size += pieces.length;
            return;
        }
        int first = size;
        cut.run();
        if (words.size() < MOST_WORDS_REMEMBERED) {
            words.add(chars, from, to);
            piecesByWord.add(Arrays.copyOfRange(numbers, first, size));
        }
    }

    private void makeRoom(int more) {
        if (size + more > numbers.length) {
            numbers = Arrays.copyOf(numbers, Math.addExact(size + more, size / 2));
        }
    }

    /** The distinct numbers since the last call. */
    int[] take() {
        int distinct = 0;
        for (int entry = 0; entry < size; entry++) {
            int number = numbers[entry];
            int word = number / Long.SIZE;
            if (word >= seen.length) {
                seen = Arrays.copyOf(seen, word * 2);
            }
            if ((seen[word] & 1L << number) == 0) {
                seen[word] |= 1L << number;
                numbers[distinct++] = number;
            }
        }
        int[] taken = Arrays.copyOf(numbers, distinct);
        for (int number : taken) {
            seen[number / Long.SIZE] = 0;
        }
        size = 0;
        return taken;
    }
}
