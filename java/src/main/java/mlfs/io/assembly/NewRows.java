package mlfs.io.assembly;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import mlfs.common.Job;
import mlfs.common.Options;
import mlfs.data.Column;
import mlfs.data.Dataset;
import mlfs.data.Schema;
import mlfs.io.ReadOptions;
import mlfs.io.libsvm.LibsvmReader;
import mlfs.io.libsvm.LibsvmRows;
import mlfs.io.source.ChunkSize;
import mlfs.io.source.InputLimit;
import mlfs.io.source.TextFile;
import mlfs.io.table.Expected;
import mlfs.io.table.RawTable;
import mlfs.io.table.TableReader;
import mlfs.io.table.Wanted;

/** Reads rows to test or predict on, in the schema of the training data. Only a test needs {@code truth}. */
public record NewRows(Options options, Schema schema, BitSet needed, boolean truth, Job job) {
    /** Hands over chunks of the file, none of them empty. */
    public void read(Path path, ChunkSize chunk, Consumer<Dataset> consumer) {
        try (OpenFile file = OpenFile.of(path, options, new Expected(schema, needed, !truth), job)) {
            if (file.format() == FileFormat.LIBSVM) {
                readLibsvm(file.text(), chunk, consumer);
            } else {
                read(file.table(), chunk, consumer);
            }
        }
    }

    public void read(TableReader reader, ChunkSize chunk, Consumer<Dataset> consumer) {
        Options reading = ReadOptions.withTypedTexts(options.with(reader.implied()));
        NewTable plan = new NewTable(reader.header(), reading, schema, needed, truth, job);
        RowFilter filter = new RowFilter(reader.header(), options);
        reader.header().giveDoubt(job);
        Wanted wanted = plan.wanted();
        filter.columns().forEach(wanted.asText()::set);
        for (RawTable table = reader.read(wanted, chunk); table.rowCount() > 0; table = reader.read(wanted, chunk)) {
            RawTable kept = truth ? filter.applyToAll(table, reader.header().file()) : filter.apply(table);
            if (kept.rowCount() > 0) {
                consumer.accept(plan.dataset(kept));
            }
        }
    }

    private void readLibsvm(TextFile file, ChunkSize chunk, Consumer<Dataset> consumer) {
        if (options.has(ReadOptions.ID)) {
            throw LibsvmRows.noColumns(file.path(), ReadOptions.ID);
        }
        LibsvmReader reader = new LibsvmReader(file, job);
        for (LibsvmRows rows = new LibsvmRows(); rows.add(reader, chunk); rows = new LibsvmRows()) {
            Dataset data = rows.dataset(file.path(), schema, needed, truth, options, job);
            consumer.accept(truth ? Preparation.withTrueAncestors(data, options, rows.places()) : data);
        }
    }

    /** Datasets of this schema, end to end, with the asides that they all have. */
    public Dataset join(List<Dataset> parts) {
        if (parts.size() == 1) {
            return parts.get(0);
        }
        long total = parts.stream().mapToLong(Dataset::rowCount).sum();
        InputLimit.ROWS.check(total, "The files together");
        Map<String, List<String>> asides = new LinkedHashMap<>();
        for (String name : parts.get(0).asides().keySet()) {
            if (parts.stream().allMatch(part -> part.asides().containsKey(name))) {
                asides.put(
                        name,
                        parts.stream()
                                .flatMap(part -> part.asides().get(name).stream())
                                .toList());
            }
        }
        double[] weights = parts.stream()
                .flatMapToDouble(part -> IntStream.range(0, part.rowCount()).mapToDouble(part::weight))
                .toArray();
        return new Dataset(
                parts.get(0).name(),
                schema,
                (int) total,
                joinColumns(parts, Dataset::features),
                joinColumns(parts, Dataset::labels),
                weights,
                asides);
    }

    private static List<Column> joinColumns(List<Dataset> parts, Function<Dataset, List<Column>> columns) {
        // Labels that are all unknown share their columns, and go on doing so.
        Map<List<Column>, Column> shared = new HashMap<>();
        List<Column> joined = new ArrayList<>();
        for (int index = 0; index < columns.apply(parts.get(0)).size(); index++) {
            int own = index;
            List<Column> pieces =
                    parts.stream().map(part -> columns.apply(part).get(own)).toList();
            joined.add(shared.computeIfAbsent(pieces, key -> {
                Column.Builder column = new Column.Builder();
                for (int part = 0, offset = 0;
                        part < parts.size();
                        offset += parts.get(part++).rowCount()) {
                    RawTable.append(column, pieces.get(part), offset);
                }
                return column.build();
            }));
        }
        return joined;
    }
}
