package mlfs.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import mlfs.common.Job;
import mlfs.common.Option;
import mlfs.common.Options;
import mlfs.data.Dataset;
import mlfs.evaluation.DatasetStatistics;
import mlfs.io.DataFiles;
import mlfs.io.ReadOptions;
import mlfs.io.assembly.ColumnSummary;

/** {@code info}: a dataset's statistics and labels, or what a saved model holds. */
final class InfoCommand implements Command {
    private static final int MOST_LABELS_SHOWN = 200;
    private static final int SHOWN_AT_EACH_END = 15;

    @Override
    public String name() {
        return "info";
    }

    @Override
    public String summary() {
        return "Show a dataset's statistics, columns and labels, or a saved model's features and weights.";
    }

    @Override
    public List<Option<?>> options() {
        return Command.join(ReadOptions.ALL, List.of(SavedModel.TRUST));
    }

    @Override
    public List<Option<?>> usual() {
        return NAMING;
    }

    @Override
    public void run(List<Path> files, Options options, Job job, Output output) {
        if (SavedModel.isOne(files)) {
            ModelDescription.print(SavedModel.open(files.get(0), options), files.get(0), output);
            return;
        }
        List<ColumnSummary> columns = new ArrayList<>();
        Dataset data = DataFiles.survey(files, options, job, columns::add);
        Map<String, Object> statistics = new LinkedHashMap<>(DatasetStatistics.of(data));
        if (statistics.get(DatasetStatistics.DEPENDENCY_SAMPLE) instanceof Integer sampled) {
            job.notice("There are too many pairs of labels to test them all. Label dependency is estimated from a"
                    + " sample of " + sampled + " labels, each with all its siblings.");
        }
        Map<String, Integer> counts = DatasetStatistics.labelCounts(data);
        if (output.format() == Output.Format.JSON) {
            statistics.put("columns", Output.objects(ColumnTable.HEADER, ColumnTable.rows(columns)));
            statistics.put("label_counts", counts);
            output.json(statistics);
            return;
        }
        List<List<?>> rows = new ArrayList<>();
        statistics.forEach((name, value) -> rows.add(Arrays.asList(name, value)));
        if (output.format() == Output.Format.CSV) {
            columns.forEach(column -> rows.add(List.of("column:" + column.name(), ColumnTable.inOneCell(column))));
            counts.forEach((label, count) -> rows.add(List.of("label_count:" + label, count)));
        }
        output.rows(List.of("statistic", "value"), rows);
        if (output.format() == Output.Format.TABLE) {
            ColumnTable.print(columns, output);
            output.say("");
            printLabels(counts, output);
        }
    }

    /** Of very many labels, both ends: a misreading shows among the rarest. */
    private static void printLabels(Map<String, Integer> counts, Output output) {
        Stream<Map.Entry<String, Integer>> shown = counts.entrySet().stream();
        if (counts.size() > MOST_LABELS_SHOWN) {
            output.say("The " + SHOWN_AT_EACH_END + " commonest and the " + SHOWN_AT_EACH_END + " rarest of "
                    + counts.size() + " labels. --format csv or json lists them all.");
            List<Map.Entry<String, Integer>> sorted = shown.sorted(
                            Map.Entry.comparingByValue(Comparator.reverseOrder()))
                    .toList();
            shown = Stream.concat(
                    sorted.stream().limit(SHOWN_AT_EACH_END), sorted.stream().skip(sorted.size() - SHOWN_AT_EACH_END));
        }
        output.rows(
                List.of("label", "positives"),
                shown.<List<?>>map(label -> List.of(label.getKey(), label.getValue()))
                        .toList());
    }
}
