package mlfs.selection;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import mlfs.common.InputException;
import mlfs.common.Spelling;
import mlfs.data.Dataset;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;

/** The order of a classifier chain's links. */
final class ChainOrder {
    private ChainOrder() {}

    static int[] of(SelectionPlan plan, Dataset data) {
        String order = plan.order();
        List<Integer> labels =
                new ArrayList<>(IntStream.range(0, data.labelCount()).boxed().toList());
        if ("frequency".equalsIgnoreCase(order)) {
            labels.sort(Comparator.comparingDouble(
                    label -> -Problem.weightOf(data, data.labels().get(label).presentRows())));
        } else if ("random".equalsIgnoreCase(order)) {
            Collections.shuffle(labels, new Random(plan.seed()));
        } else if (order != null) {
            return listed(order, data.hierarchy().names());
        }
        return labels.stream().mapToInt(Integer::intValue).toArray();
    }

    private static int[] listed(String order, List<String> names) {
        Set<String> listed = new LinkedHashSet<>();
        String rule = " Name every label once, separated by commas, or give frequency or random.";
        for (String name : split(order)) {
            if (!names.contains(name)) {
                List<String> known = Stream.concat(names.stream(), Stream.of("frequency", "random"))
                        .toList();
                throw refusal("--order names '" + name + "', which is not a label." + Spelling.suggestion(name, known)
                        + rule);
            }
            if (!listed.add(name)) {
                throw refusal("--order names '" + name + "' twice." + rule);
            }
        }
        List<String> absent =
                names.stream().filter(name -> !listed.contains(name)).toList();
        if (!absent.isEmpty()) {
            throw refusal("--order leaves out " + String.join(", ", absent) + "." + rule);
        }
        return listed.stream().mapToInt(names::indexOf).toArray();
    }

    private static InputException refusal(String message) {
        return new InputException(message);
    }

    /** The list is one CSV record, so a name with a comma goes in double quotes. */
    private static List<String> split(String order) {
        CSVFormat format =
                CSVFormat.DEFAULT.builder().setIgnoreSurroundingSpaces(true).get();
        try (CSVParser parser = CSVParser.parse(order, format)) {
            return parser.stream().flatMap(record -> record.stream()).toList();
        } catch (IOException | UncheckedIOException e) {
            throw refusal("--order has unmatched quotes. Put a name with a comma in double quotes.");
        }
    }
}
