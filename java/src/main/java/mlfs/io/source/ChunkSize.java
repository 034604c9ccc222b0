package mlfs.io.source;

/** How much to read at once: reading stops after the row that reaches either bound. */
public record ChunkSize(int rows, long characters) {
    public static final ChunkSize ALL = new ChunkSize(Integer.MAX_VALUE, Long.MAX_VALUE);
    public static final ChunkSize STREAMED = new ChunkSize(8192, 4_000_000);

    public boolean hasRoom(int rowsRead, long charactersRead) {
        return rowsRead < rows && charactersRead < characters;
    }
}
