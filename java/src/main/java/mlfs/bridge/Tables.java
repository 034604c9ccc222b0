package mlfs.bridge;

import com.fasterxml.jackson.core.type.TypeReference;
import java.util.List;
import mlfs.io.DataFiles;
import mlfs.io.table.MemoryTable;

/** Fills a table with a data frame's columns, and reads it as a file would be read. */
public final class Tables {
    private Tables() {}

    /** {@code names} is a JSON list, with a name for each column. */
    public static void addNumbers(MemoryTable table, String names, Matrix cells) {
        List<String> titles = Requests.read(names, new TypeReference<>() {});
        for (int index = 0; index < titles.size(); index++) {
            table.addNumbers(titles.get(index), cells.columns().get(index));
        }
    }

    /** {@code cells} is a JSON list, with a text for each row. */
    public static void addTexts(MemoryTable table, String name, String cells) {
        HeapReserve.around(() -> table.addTexts(name, Requests.read(cells, new TypeReference<String[]>() {})));
    }

    /** Gives the dataset. */
    public static Call read(MemoryTable table, String options) {
        return Call.start(options, (given, job) -> DataFiles.read(table, given, job));
    }
}
