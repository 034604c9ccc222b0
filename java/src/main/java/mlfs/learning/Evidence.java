package mlfs.learning;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import mlfs.data.Cells;
import mlfs.data.Column;
import mlfs.data.Dataset;
import mlfs.data.Feature;
import mlfs.data.InputColumn;
import mlfs.data.Schema;

/** Tells the rows that give a model nothing to go on. Its methods take rows that have the model's schema. */
public final class Evidence {
    private final Schema schema;
    private final int[] scored;

    /** The text columns, if the model reads nothing else. */
    private final List<InputColumn> onlyTexts;

    public Evidence(Model model) {
        schema = model.schema();
        scored = model.scores().usedFeatures().stream().toArray();
        List<Feature> features = schema.features();
        onlyTexts = IntStream.of(scored).allMatch(index -> features.get(index).isWord())
                ? IntStream.of(scored)
                        .mapToObj(index -> features.get(index).input())
                        .distinct()
                        .toList()
                : List.of();
    }

    /** The rows whose scores are the base rates: they have none of the terms, and other cells are missing. */
    public BitSet baseRatesOnly(Dataset rows) {
        BitSet bare = new BitSet();
        bare.set(0, rows.rowCount());
        for (int place = 0; place < scored.length && !bare.isEmpty(); place++) {
            Column cells = rows.features().get(scored[place]);
            if (schema.features().get(scored[place]).isZeroOne()) {
                IntStream.of(cells.presentRows()).forEach(bare::clear);
            } else {
                BitSet missing = new BitSet();
                IntStream.of(cells.missingRows()).forEach(missing::set);
                bare.and(missing);
            }
        }
        return bare;
    }

    /** The rows that get no labels, because the model reads only texts and theirs are empty. */
    public IntPredicate empty(Dataset rows) {
        if (onlyTexts.isEmpty()
                || !onlyTexts.stream().allMatch(text -> rows.asides().containsKey(text.name()))) {
            return row -> false;
        }
        return row -> onlyTexts.stream().allMatch(text -> text.tokenizer()
                .isEmpty(Objects.toString(rows.asides().get(text.name()).get(row), "")));
    }

    /** One row that has only the base rates. */
    Dataset bareRow() {
        Column missing = Cells.allMissing(1);
        List<Column> cells =
                new ArrayList<>(Collections.nCopies(schema.features().size(), Column.EMPTY));
        Map<String, List<String>> texts = new HashMap<>();
        for (int index : scored) {
            Feature feature = schema.features().get(index);
            if (feature.isWord()) {
                texts.putIfAbsent(feature.textColumn(), List.of(""));
            } else if (!feature.isZeroOne()) {
                cells.set(index, missing);
            }
        }
        return new Dataset(
                "", schema, 1, cells, Collections.nCopies(schema.labels().size(), missing), null, texts);
    }
}
