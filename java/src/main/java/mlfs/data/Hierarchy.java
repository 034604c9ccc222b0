package mlfs.data;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import mlfs.common.InputException;
import mlfs.common.Spelling;

/** The labels and their parents: a forest or a DAG. Flat labels are the case where every label is a root. */
public final class Hierarchy {
    private final List<String> names;
    private final int[][] parents;
    private final int[][] children;
    private final int[] topDown;
    private final LabelVocabulary vocabulary;

    /** Takes each label's parents as indexes into {@code names}, and refuses a cycle. */
    public Hierarchy(List<String> names, int[][] parents) {
        this.names = List.copyOf(names);
        this.parents = Arrays.stream(parents)
                .map(own -> IntStream.of(own).sorted().distinct().toArray())
                .toArray(int[][]::new);
        this.children = invert(this.parents);
        this.topDown = sortTopDown();
        this.vocabulary = LabelVocabulary.NONE;
    }

    private Hierarchy(Hierarchy labels, LabelVocabulary vocabulary) {
        this.names = labels.names;
        this.parents = labels.parents;
        this.children = labels.children;
        this.topDown = labels.topDown;
        this.vocabulary = vocabulary.keeping(names);
    }

    /** These labels, with what a vocabulary says of them. */
    public Hierarchy with(LabelVocabulary other) {
        return new Hierarchy(this, other);
    }

    public LabelVocabulary vocabulary() {
        return vocabulary;
    }

    public static Hierarchy flat(List<String> names) {
        return new Hierarchy(names, new int[names.size()][0]);
    }

    /** Takes a map from child to parents, by name. A label that is not a key is a root. */
    public static Hierarchy of(List<String> names, Map<String, ? extends Collection<String>> parentsByChild) {
        Map<String, Integer> index = new HashMap<>();
        names.forEach(name -> index.putIfAbsent(name, index.size()));
        Function<String, Integer> find = name -> {
            if (!index.containsKey(name)) {
                throw new InputException(
                        "The hierarchy names '" + name + "', which is not a label." + Spelling.suggestion(name, names));
            }
            return index.get(name);
        };
        int[][] parents = new int[names.size()][0];
        parentsByChild.forEach((child, own) ->
                parents[find.apply(child)] = own.stream().mapToInt(find::apply).toArray());
        return new Hierarchy(names, parents);
    }

    /** These labels under their names in the vocabulary. Where several share one, the tag follows it. */
    public Hierarchy named() {
        Map<String, Long> counts =
                names.stream().collect(Collectors.groupingBy(vocabulary::name, Collectors.counting()));
        return new Hierarchy(
                names.stream()
                        .map(tag -> {
                            String name = vocabulary.name(tag);
                            return counts.get(name) == 1 || name.equals(tag) ? name : name + " (" + tag + ")";
                        })
                        .toList(),
                parents);
    }

    /** The labels that lie above any of the given ones. */
    public BitSet ancestors(int[] labels) {
        BitSet above = new BitSet();
        for (int[] level = labels; level.length > 0; ) {
            level = IntStream.of(level)
                    .flatMap(label -> IntStream.of(parents[label]))
                    .filter(parent -> !above.get(parent))
                    .distinct()
                    .toArray();
            IntStream.of(level).forEach(above::set);
        }
        return above;
    }

    public int size() {
        return names.size();
    }

    public List<String> names() {
        return names;
    }

    public String name(int label) {
        return names.get(label);
    }

    public int[] parents(int label) {
        return parents[label].clone();
    }

    public int[] children(int label) {
        return children[label].clone();
    }

    /** Every label, each after all its parents. */
    public int[] topDown() {
        return topDown.clone();
    }

    /** Roots are at 1. In a DAG a label lies one below its deepest parent. */
    public int[] depths() {
        int[] depths = new int[size()];
        for (int label : topDown()) {
            depths[label] = 1;
            for (int parent : parents(label)) {
                depths[label] = Math.max(depths[label], depths[parent] + 1);
            }
        }
        return depths;
    }

    public boolean isFlat() {
        return Arrays.stream(parents).allMatch(own -> own.length == 0);
    }

    public boolean isTree() {
        return Arrays.stream(parents).allMatch(own -> own.length <= 1);
    }

    /** The inverse of {@link #of}. */
    public Map<String, List<String>> parentsByChild() {
        Map<String, List<String>> byChild = new LinkedHashMap<>();
        for (int label = 0; label < size(); label++) {
            if (parents[label].length > 0) {
                byChild.put(
                        name(label),
                        IntStream.of(parents[label]).mapToObj(this::name).toList());
            }
        }
        return byChild;
    }

    private static int[][] invert(int[][] parents) {
        IntStream.Builder[] children = new IntStream.Builder[parents.length];
        Arrays.setAll(children, label -> IntStream.builder());
        for (int label = 0; label < parents.length; label++) {
            for (int parent : parents[label]) {
                children[parent].add(label);
            }
        }
        return Arrays.stream(children).map(own -> own.build().toArray()).toArray(int[][]::new);
    }

    private int[] sortTopDown() {
        int[] waiting = Arrays.stream(parents).mapToInt(own -> own.length).toArray();
        int[] order = new int[size()];
        int count = 0;
        for (int label = 0; label < size(); label++) {
            if (waiting[label] == 0) {
                order[count++] = label;
            }
        }
        for (int next = 0; next < count; next++) {
            for (int child : children[order[next]]) {
                if (--waiting[child] == 0) {
                    order[count++] = child;
                }
            }
        }
        if (count < size()) {
            throw new InputException("The hierarchy has a cycle: " + cycle(waiting) + ". Remove one of these links.");
        }
        return order;
    }

    private String cycle(int[] waiting) {
        Set<Integer> path = new LinkedHashSet<>();
        int label = IntStream.range(0, size())
                .filter(l -> waiting[l] > 0)
                .findFirst()
                .orElseThrow();
        while (path.add(label)) {
            label = IntStream.of(parents[label])
                    .filter(l -> waiting[l] > 0)
                    .findFirst()
                    .orElseThrow();
        }
        int start = label;
        return Stream.concat(path.stream().dropWhile(l -> l != start), Stream.of(start))
                .map(l -> "'" + name(l) + "'")
                .collect(Collectors.joining(" is under "));
    }
}
