package mlfs.data.text;

import java.util.Arrays;
import java.util.Set;

/** Finds the terms of one text after another, in buffers that it reuses. It belongs to one thread. */
final class TermScanner {
    /** Sees a term as often as it occurs. The characters are good for the length of the call. */
    interface Sink {
        void accept(char[] chars, int from, int to);

        /** Comes for each word. {@code cut} sends its pieces, which a sink that has seen the word can do without. */
        default void piecesOf(char[] chars, int from, int to, Runnable cut) {
            cut.run();
        }
    }

    /** In a spaced word, its start and its end each count as one character. */
    private static final int SHORTEST_PIECE = 3;

    private static final int LONGEST_PIECE = 5;
    private static final int LONGEST_UNSPACED_PIECE = 4;

    /** A stretch without spaces takes one of these places, and gives no opening term. */
    private static final int OPENING_WORDS = 12;

    private final Tokenizer tokenizer;
    private final boolean words;
    private final boolean symbols;
    private final boolean pieces;
    private final boolean opening;
    private final int longestRun;

    private Sink sink;
    private char[] text = {};
    private int length;
    private int openingLeft;
    private char[] piece = new char[32];

    /** The words since the last stretch without spaces, each followed by a space, and where they start. */
    private char[] sentence = {};

    private int[] wordStarts = {};
    private int wordCount;

    /** Where the characters of the stretch at hand start, and where the last one ends. */
    private int[] bounds = {};

    TermScanner(Tokenizer tokenizer, Set<TokenKind> kinds, int longestRun) {
        this.tokenizer = tokenizer;
        this.words = kinds.contains(TokenKind.WORDS);
        this.symbols = kinds.contains(TokenKind.SYMBOLS);
        this.pieces = kinds.contains(TokenKind.PIECES);
        this.opening = kinds.contains(TokenKind.OPENING);
        this.longestRun = kinds.contains(TokenKind.PAIRS) ? Math.max(2, longestRun) : 1;
    }

    void scan(String raw, Sink found) {
        String folded = tokenizer.fold(raw);
        length = folded.length();
        if (text.length < length + 2) {
            text = new char[length + 2];
            sentence = new char[text.length];
            wordStarts = new int[text.length];
            bounds = new int[text.length];
        }
        folded.getChars(0, length, text, 0);
        text[length] = ' ';
        sink = found;
        openingLeft = opening ? OPENING_WORDS : 0;
        wordCount = 0;
        int at = 0;
        while (at < length) {
            at = switch (classAt(at)) {
                case WORD -> word(at);
                case UNSPACED -> unspaced(at);
                case SYMBOL -> symbols(at);
                default -> next(at);
            };
        }
    }

    private CharacterClass classAt(int at) {
        CharacterClass found = CharacterClass.of(Character.codePointAt(text, at));
        return found == CharacterClass.UNSPACED && tokenizer == Tokenizer.SPACED ? CharacterClass.WORD : found;
    }

    /** Folding leaves no half of a surrogate pair alone. */
    private int next(int at) {
        return at + (Character.isHighSurrogate(text[at]) ? 2 : 1);
    }

    private int word(int start) {
        int count = 0;
        int end = start;
        for (CharacterClass kind = CharacterClass.WORD;
                kind == CharacterClass.WORD || kind == CharacterClass.MARK;
                kind = classAt(end)) {
            bounds[count++] = end;
            end = next(end);
        }
        bounds[count] = end;
        if (words) {
            sink.accept(text, start, end);
        }
        if (openingLeft-- > 0) {
            char[] marked = new char[end - start + 1];
            marked[0] = TokenKind.AT_START;
            System.arraycopy(text, start, marked, 1, end - start);
            sink.accept(marked, 0, marked.length);
        }
        if (longestRun > 1) {
            runsEndingWith(start, end);
        }
        if (pieces) {
            int characters = count;
            sink.piecesOf(text, start, end, () -> wordPieces(characters));
        }
        return end;
    }

    private void wordPieces(int count) {
        for (int size = SHORTEST_PIECE; size <= LONGEST_PIECE && size <= count + 1; size++) {
            piece(false, 0, size - 1, true);
            piece(true, count - size + 1, count, false);
            innerPieces(size, count);
        }
    }

    private void runsEndingWith(int start, int end) {
        int from = wordStarts[wordCount];
        int to = from + end - start;
        System.arraycopy(text, start, sentence, from, end - start);
        sentence[to] = ' ';
        wordStarts[++wordCount] = to + 1;
        for (int size = 2; size <= Math.min(longestRun, wordCount); size++) {
            sink.accept(sentence, wordStarts[wordCount - size], to);
        }
    }

    /** Here a character is a letter with its marks. */
    private int unspaced(int start) {
        int count = 0;
        int end = start;
        for (CharacterClass kind = CharacterClass.UNSPACED;
                kind == CharacterClass.UNSPACED || kind == CharacterClass.MARK;
                kind = classAt(end)) {
            if (kind == CharacterClass.UNSPACED) {
                bounds[count++] = end;
            }
            end = next(end);
        }
        bounds[count] = end;
        wordCount = 0;
        openingLeft--;
        if (words) {
            onesAndTwos(count);
        }
        for (int size = SHORTEST_PIECE; pieces && size <= LONGEST_UNSPACED_PIECE; size++) {
            innerPieces(size, count);
        }
        return end;
    }

    private int symbols(int start) {
        int count = 0;
        int end = start;
        for (; classAt(end) == CharacterClass.SYMBOL; end = next(end)) {
            bounds[count++] = end;
        }
        bounds[count] = end;
        if (symbols) {
            onesAndTwos(count);
        }
        return end;
    }

    private void onesAndTwos(int count) {
        for (int first = 0; first < count; first++) {
            sink.accept(text, bounds[first], bounds[first + 1]);
            if (first + 1 < count) {
                sink.accept(text, bounds[first], bounds[first + 2]);
            }
        }
    }

    private void innerPieces(int size, int count) {
        for (int first = 0; first + size <= count; first++) {
            piece(true, first, first + size, true);
        }
    }

    private void piece(boolean openStart, int first, int last, boolean openEnd) {
        int size = bounds[last] - bounds[first];
        if (piece.length < size + 2) {
            piece = Arrays.copyOf(piece, size + 2);
        }
        piece[0] = TokenKind.WILDCARD;
        System.arraycopy(text, bounds[first], piece, 1, size);
        piece[size + 1] = TokenKind.WILDCARD;
        sink.accept(piece, openStart ? 0 : 1, size + (openEnd ? 2 : 1));
    }
}
