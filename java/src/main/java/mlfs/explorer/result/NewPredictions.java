package mlfs.explorer.result;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import mlfs.common.Job;
import mlfs.common.Options;
import mlfs.io.Csv;
import mlfs.io.DataFiles;
import mlfs.io.PredictionTable;
import mlfs.io.PredictionsKind;
import mlfs.io.WholeFile;
import mlfs.learning.Model;
import mlfs.learning.PredictionStream;
import mlfs.options.StoredOptions;

/** Writes the table that {@code predict} gives for some files, holding one batch of rows at a time. */
public final class NewPredictions {
    private NewPredictions() {}

    public static void write(Model model, List<Path> files, PredictionTable.Cells cells, Path destination, Job job) {
        PredictionTable table = new PredictionTable(model.schema().labels(), null, cells);
        table.check(model);
        PredictionStream stream = model.stream(job);
        Options reading = StoredOptions.of(model);
        WholeFile.checkWritable(destination, files);
        WholeFile.write(destination, PredictionsKind.of(model.schema(), null), out -> {
            write(table.header(), out, destination);
            DataFiles.streamUnlabelled(
                    files,
                    reading,
                    model.schema(),
                    model.usedFeatures(),
                    job,
                    rows -> stream.forEachBatch(rows, (batch, first) -> {
                        for (int row = 0; row < batch.rowCount(); row++) {
                            write(table.line(null, batch, row), out, destination);
                        }
                    }));
        });
    }

    private static void write(List<?> cells, OutputStream out, Path destination) {
        try {
            out.write(Csv.line(cells).getBytes(StandardCharsets.UTF_8));
        } catch (IOException e) {
            throw WholeFile.cannotWrite(destination, e);
        }
    }
}
