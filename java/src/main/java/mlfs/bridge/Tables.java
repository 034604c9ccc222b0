package mlfs.bridge;

import com.fasterxml.jackson.core.type.TypeReference;
import java.util.List;
import mlfs.io.DataFiles;
import mlfs.io.table.Field;
import mlfs.io.table.MemoryTable;
import mlfs.learning.Model;

/** Fills a table with the columns of a data frame or of a batch of rows, and reads it as a file would be read. */
public final class Tables {
    private Tables() {}

    /** {@code fields} is the JSON of a {@link Field} for each column. */
    public static void addCoded(MemoryTable table, String fields, Matrix cells) {
        List<Field> declared = Requests.read(fields, new TypeReference<>() {});
        for (int index = 0; index < declared.size(); index++) {
            table.addCoded(declared.get(index), cells.columns().get(index));
        }
    }

    public static void addVectors(MemoryTable table, String name, Matrix places) {
        table.addVectors(name, places.columns());
    }

    /** {@code distinct} is a JSON list of texts, and {@code codes} has each row's index in it, or -1. */
    public static void addTexts(MemoryTable table, String name, String type, String distinct, int[] codes) {
        Field field = new Field(name, Field.Type.valueOf(type));
        HeapReserve.around(
                () -> table.addTexts(field, Requests.read(distinct, new TypeReference<String[]>() {}), codes));
    }

    /** Gives the dataset. */
    public static Call read(MemoryTable table, String options) {
        return Call.start(options, (given, job) -> DataFiles.read(table, given, job));
    }

    /** Gives a dataset without labels. */
    public static Call features(MemoryTable table, String options) {
        return Call.start(options, (given, job) -> DataFiles.features(table, given, job));
    }

    /** Gives the columns that the model reads, as a dataset that it can match by name. */
    public static Call readBy(MemoryTable table, Model model) {
        return Call.start("{}", (none, job) -> DataFiles.features(table, model.schema(), model.usedFeatures(), job));
    }
}
