package mlfs.learning.tuning.names;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import mlfs.common.Job;
import mlfs.data.Block;
import mlfs.data.Column;
import mlfs.data.Dataset;
import mlfs.data.Feature;
import mlfs.data.InputColumn;
import mlfs.data.text.TextFeatures;
import mlfs.data.text.TextRecipe;
import mlfs.data.text.TokenKind;

/**
 * The terms of the labels' names, cut as a text is. Each text column, {@link Wording} and kind of term is a channel,
 * which gives every label one {@link Likeness}.
 */
public final class NameTerms {
    /** A phrase's further terms of one kind would add little to its likeness, and much to the model. */
    private static final int MOST_TERMS = 30;

    /** A whole match of a phrase grows as this power of its terms' number, since a long one seldom occurs by chance. */
    private static final double GROWTH = 0.25;

    private final Dataset given;
    private final Job job;
    private final List<Feature> features;
    private final List<Column> columns;

    /** By channel, then by label. */
    private final List<List<Likeness>> channels = new ArrayList<>();

    private final Dataset data;

    public NameTerms(Dataset given, Function<String, TextRecipe> recipes, Job job) {
        this.given = given;
        this.job = job;
        features = new ArrayList<>();
        columns = new ArrayList<>(given.features());
        List<String> texts = TextFeatures.rawColumns(given);
        if (!texts.isEmpty()) {
            features.addAll(given.schema().features());
            given.schema().blocks().stream()
                    .filter(block -> texts.contains(block.input().name()))
                    .forEach(block ->
                            addChannels(block, recipes.apply(block.input().name())));
        }
        data = columns.size() == given.featureCount() ? given : given.withFeatures(features, columns);
    }

    /** The rows, with an empty feature for each term of a name that they lack. */
    public Dataset data() {
        return data;
    }

    List<List<Likeness>> channels() {
        return channels;
    }

    private void addChannels(Block block, TextRecipe recipe) {
        Map<String, Integer> byTerm = new HashMap<>();
        // Of a kind that the rows were not cut into, nothing is known.
        Set<TokenKind> kinds = EnumSet.noneOf(TokenKind.class);
        for (int feature : block.features()) {
            byTerm.put(given.feature(feature).term(), feature);
            kinds.add(TokenKind.of(given.feature(feature)));
        }
        kinds.remove(TokenKind.SYMBOLS);
        Predicate<String> forbidden = recipe.forbids();
        for (Wording wording : Wording.values()) {
            for (TokenKind kind : kinds) {
                List<List<int[]>> phrases = new ArrayList<>();
                for (int label = 0; label < given.labelCount(); label++) {
                    job.checkCancelled();
                    phrases.add(wording.of(given.hierarchy(), label).stream()
                            .map(phrase -> block.input().tokenizer().terms(phrase, Set.of(kind), 2).stream()
                                    .filter(forbidden.negate())
                                    .mapToInt(term -> byTerm.computeIfAbsent(term, key -> add(block.input(), key)))
                                    .toArray())
                            .filter(terms -> terms.length > 0)
                            .toList());
                }
                if (phrases.stream().anyMatch(own -> !own.isEmpty())) {
                    channels.add(weigh(phrases));
                }
            }
        }
    }

    private int add(InputColumn text, String term) {
        features.add(Feature.presence(text, term));
        columns.add(Column.EMPTY);
        return features.size() - 1;
    }

    /** Takes the terms by label and phrase. A term that two synonyms share counts once. */
    private List<Likeness> weigh(List<List<int[]>> phrases) {
        int[] labelsWith = new int[features.size()];
        phrases.forEach(
                own -> own.stream().flatMapToInt(IntStream::of).distinct().forEach(term -> labelsWith[term]++));
        return job.map(phrases.size(), label -> {
            TreeMap<Integer, Double> weights = new TreeMap<>();
            for (int[] terms : phrases.get(label)) {
                Likeness own = weigh(terms, labelsWith);
                IntStream.range(0, own.size())
                        .forEach(place -> weights.merge(own.features()[place], own.weights()[place], Math::max));
            }
            return Likeness.of(weights);
        });
    }

    /** A term tells the more, the fewer rows and the fewer other labels have it. */
    private Likeness weigh(int[] terms, int[] labelsWith) {
        double[] rarities = IntStream.of(terms)
                .mapToDouble(term -> rarity(columns.get(term).size(), given.rowCount())
                        * rarity(labelsWith[term] - 1, given.labelCount() - 1))
                .toArray();
        Likeness kept = new Likeness(terms, rarities).strongest(MOST_TERMS, 0, feature -> false);
        double squares = 0;
        double most = 0;
        for (double rarity : kept.weights()) {
            squares += rarity * rarity;
            most = Math.max(most, rarity);
        }
        double total = most * Math.pow(squares / most / most, GROWTH);
        for (int place = 0; place < kept.size(); place++) {
            kept.weights()[place] = total * kept.weights()[place] * kept.weights()[place] / squares;
        }
        return kept;
    }

    /** The inverse document frequency, as a share of the most that it can be. */
    private static double rarity(int holders, int all) {
        return Math.log((all + 2.0) / (holders + 1)) / Math.log(all + 2.0);
    }
}
