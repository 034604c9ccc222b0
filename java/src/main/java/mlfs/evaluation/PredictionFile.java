package mlfs.evaluation;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import mlfs.data.Dataset;
import mlfs.io.Csv;
import mlfs.io.FileKind;
import mlfs.io.PredictionTable;
import mlfs.io.PredictionsKind;
import mlfs.io.WholeFile;

/**
 * The predictions of all folds as one table in the data's order. Folds come in another order than the rows, so their
 * lines wait in a scratch file, and memory holds only where each line is.
 */
public final class PredictionFile implements Consumer<TestedBatch>, AutoCloseable {
    private final Path file;
    private final FileKind kind;
    private final Dataset rows;
    private final PredictionTable table;
    private final String id;
    private final IntFunction<String> foldNames;
    private final FileChannel scratch;
    private final long[] starts;
    private final int[] lengths;

    /**
     * @param table without an id
     * @param id the aside column to put first, or null
     * @param foldNames names a fold for the column that follows, or is null for no such column
     */
    public PredictionFile(Path file, Dataset rows, PredictionTable table, String id, IntFunction<String> foldNames) {
        this.file = file;
        this.rows = rows;
        this.table = table;
        this.id = id;
        this.foldNames = foldNames;
        starts = new long[rows.rowCount()];
        lengths = new int[rows.rowCount()];
        kind = PredictionsKind.of(rows.schema(), id);
        WholeFile.checkKind(file, kind);
        scratch = WholeFile.scratchBeside(file);
    }

    @Override
    public void accept(TestedBatch batch) {
        table.check(batch.model());
        String fold = foldNames == null ? null : foldNames.apply(batch.fold());
        try {
            // Closing this stream would close the channel.
            OutputStream out = new BufferedOutputStream(Channels.newOutputStream(scratch));
            long position = scratch.position();
            for (int i = 0; i < batch.rows().length; i++) {
                int row = batch.rows()[i];
                byte[] line = line(idOf(row), fold, table.line(null, batch.predictions(), i));
                out.write(line);
                starts[row] = position;
                lengths[row] = line.length;
                position += line.length;
            }
            out.flush();
        } catch (IOException e) {
            throw WholeFile.cannotWrite(file, e);
        }
    }

    /** Writes the table. A row that no fold tested has empty cells, so that lines and rows still match. */
    public void save() {
        List<String> header = table.header();
        WholeFile.write(file, kind, out -> {
            out.write(line(id, UserFolds.HEADING, header));
            for (int row = 0; row < starts.length; row++) {
                out.write(
                        lengths[row] == 0
                                ? line(idOf(row), UserFolds.ONLY_TRAINS, Collections.nCopies(header.size(), null))
                                : Channels.newInputStream(scratch.position(starts[row]))
                                        .readNBytes(lengths[row]));
            }
        });
    }

    private String idOf(int row) {
        return id == null ? null : rows.asides().get(id).get(row);
    }

    private byte[] line(String ownId, String fold, List<?> cells) {
        List<Object> line = new ArrayList<>();
        if (id != null) {
            line.add(ownId);
        }
        if (foldNames != null) {
            line.add(fold);
        }
        line.addAll(cells);
        return Csv.line(line).getBytes(StandardCharsets.UTF_8);
    }

    @Override
    public void close() {
        try {
            scratch.close();
        } catch (IOException e) {
            throw WholeFile.cannotWrite(file, e);
        }
    }
}
