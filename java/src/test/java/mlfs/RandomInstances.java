package mlfs;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import mlfs.common.Job;
import mlfs.common.Option;
import mlfs.common.Options;
import mlfs.data.Dataset;
import mlfs.data.Hierarchy;
import mlfs.data.WekaView;
import mlfs.evaluation.EvaluateOptions;
import mlfs.options.LearnOptions;
import mlfs.options.Recipes;
import mlfs.options.SelectOptions;
import mulan.data.MultiLabelInstances;
import weka.core.Attribute;
import weka.core.DenseInstance;
import weka.core.Instances;
import weka.core.SparseInstance;

/** Seeded random Weka data: features of every kind, then the labels. No class of ours is involved in making it. */
public final class RandomInstances {
    public static final int FEATURES = 14;
    public static final List<String> LABELS = List.of("a", "b", "c", "d", "e");

    /** What the data is like. */
    public enum Kind {
        BINARY,
        NOMINAL,
        NUMERIC,
        /** Mostly zeros, negative values and ties, in sparse instances. */
        SPARSE,
        MISSING,
        WEIGHTED,
        MISSING_LABELS
    }

    private RandomInstances() {}

    /** The rows obey the tree a > {b, c}, b > d, and the DAG in which d is under c too. */
    public static Instances of(Kind kind, int rows, long seed) {
        Random random = new Random(seed);
        ArrayList<Attribute> attributes = new ArrayList<>();
        Kind[] kinds = new Kind[FEATURES];
        for (int i = 0; i < FEATURES; i++) {
            kinds[i] = kind.ordinal() <= Kind.SPARSE.ordinal() ? kind : Kind.values()[i % 4];
            attributes.add(
                    switch (kinds[i]) {
                        case BINARY -> new Attribute("x" + i, List.of("0", "1"));
                        case NOMINAL -> new Attribute("x" + i, List.of("p", "q", "r", "s", "never"));
                        default -> new Attribute("x" + i);
                    });
        }
        LABELS.forEach(label -> attributes.add(new Attribute(label, List.of("0", "1"))));
        Instances data = new Instances("random", attributes, rows);
        for (int row = 0; row < rows; row++) {
            double[] cells = new double[attributes.size()];
            double a = bit(random, 0.8);
            double b = a * bit(random, 0.7);
            double c = a * bit(random, 0.7);
            double[] labels = {a, b, c, b * c * bit(random, 0.5), bit(random, 0.15)};
            System.arraycopy(labels, 0, cells, FEATURES, labels.length);
            for (int i = 0; i < FEATURES; i++) {
                boolean missing = kind == Kind.MISSING && (random.nextInt(8) == 0 || i == FEATURES - 1);
                cells[i] = missing ? Double.NaN : cell(kinds[i], i, labels[i % labels.length], random);
            }
            if (kind == Kind.MISSING_LABELS && random.nextInt(3) == 0) {
                cells[FEATURES + 3 + random.nextInt(2)] = Double.NaN;
            }
            double weight = kind == Kind.WEIGHTED ? 0.1 + 3 * random.nextDouble() : 1;
            data.add(kind == Kind.SPARSE ? new SparseInstance(weight, cells) : new DenseInstance(weight, cells));
        }
        return data;
    }

    private static double cell(Kind kind, int index, double label, Random random) {
        return switch (kind) {
            case BINARY -> bit(random, 0.03 + 0.05 * index * label);
            case NOMINAL -> random.nextInt(3) == 0 ? 3 * label : random.nextInt(4);
            // A label in the middle of the range makes MDL cut more than once.
            case NUMERIC ->
                Math.round(20
                                * (index % 2 == 0
                                        ? 2 * label + random.nextGaussian()
                                        : random.nextGaussian() * (3 - 2.7 * label)))
                        / 10.0;
            default -> bit(random, 0.1 + 0.5 * label) * (index % 3 == 0 ? 1 : random.nextInt(5) - 1);
        };
    }

    private static double bit(Random random, double chance) {
        return random.nextDouble() < chance ? 1 : 0;
    }

    public static Hierarchy tree() {
        return Hierarchy.of(LABELS, Map.of("b", List.of("a"), "c", List.of("a"), "d", List.of("b")));
    }

    public static Hierarchy dag() {
        return Hierarchy.of(LABELS, Map.of("b", List.of("a"), "c", List.of("a"), "d", List.of("b", "c")));
    }

    public static Dataset dataset(Instances data) {
        return dataset(data, Hierarchy.flat(LABELS));
    }

    public static Dataset dataset(Instances data, Hierarchy labels) {
        return WekaView.toDataset(data, labels, Job.silent());
    }

    public static MultiLabelInstances mulan(Instances data) throws Exception {
        mulan.data.LabelsMetaDataImpl labels = new mulan.data.LabelsMetaDataImpl();
        LABELS.forEach(label -> labels.addRootNode(new mulan.data.LabelNodeImpl(label)));
        return new MultiLabelInstances(data, labels);
    }

    /** Options from {@code name=value} texts. */
    public static Options options(String... settings) {
        return Recipes.plainUnlessAsked(given(settings));
    }

    /** Exactly these options, with no learner added. */
    public static Options given(String... settings) {
        Map<String, List<String>> texts = new LinkedHashMap<>();
        for (String setting : settings) {
            String[] parts = setting.split("=", 2);
            texts.computeIfAbsent(parts[0], key -> new ArrayList<>()).add(parts.length > 1 ? parts[1] : "true");
        }
        List<Option<?>> known = new ArrayList<>(List.of(Options.SEED, Job.THREADS));
        List.of(SelectOptions.ALL, LearnOptions.ALL, EvaluateOptions.ALL).forEach(known::addAll);
        return Options.parse(texts, known);
    }
}
