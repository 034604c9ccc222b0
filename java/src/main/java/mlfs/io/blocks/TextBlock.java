package mlfs.io.blocks;

import java.util.List;
import java.util.stream.IntStream;
import mlfs.common.Job;
import mlfs.data.Feature;
import mlfs.data.InputColumn;
import mlfs.data.text.TextFeatures;
import mlfs.data.text.TextRecipe;
import mlfs.io.table.Typed;

/** A text gives a feature for each term. In new rows {@link mlfs.data.Alignment} finds them, by its index. */
final class TextBlock {
    private TextBlock() {}

    static List<Typed> read(InputColumn input, RawColumn cells, List<Feature> known, Job job) {
        TextFeatures words =
                TextFeatures.of(input.name(), cells.text(), TextRecipe.of(cells.options(), input.name()), job);
        return IntStream.range(0, words.features().size())
                .mapToObj(word ->
                        new Typed(words.features().get(word), words.columns().get(word)))
                .toList();
    }
}
