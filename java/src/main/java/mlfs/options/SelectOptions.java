package mlfs.options;

import java.util.List;
import mlfs.common.InputException;
import mlfs.common.Job;
import mlfs.common.Option;
import mlfs.common.Options;
import mlfs.data.Dataset;
import mlfs.selection.Aggregation;
import mlfs.selection.Count;
import mlfs.selection.Method;
import mlfs.selection.Negatives;
import mlfs.selection.Rankers;
import mlfs.selection.Scope;
import mlfs.selection.Scorer;
import mlfs.selection.Selection;
import mlfs.selection.SelectionPlan;
import mlfs.selection.Selector;

/** The options that decide which features each label keeps. */
public final class SelectOptions {
    public static final Option<Count> K = Option.of(
            "k",
            "K",
            Count.TENTH.toString(),
            "Features to keep: a count (50), a share (10%) or all."
                    + " Default: 10%, but a model that is given no learner, scorer or scope finds its own size.",
            Count::parse);
    public static final Option<Scope> SCOPE =
            Option.choice("scope", Scope.class, "local", "Each label keeps its own features, or all share one set.");
    public static final Option<Scorer> SCORER = Option.of(
            "scorer",
            "SCORER",
            "infogain",
            String.join(", ", Rankers.names()) + ", or the command line of a Weka attribute evaluator.",
            Scorer::parse);
    public static final Option<Boolean> BINARIZE =
            Option.flag("binarize", "Score numeric features as zero or non-zero, without discretising them.");
    public static final Option<Aggregation> AGGREGATION =
            Option.choice("aggregation", Aggregation.class, "mean", "How the labels' scores become one global set.");
    public static final Option<Method> METHOD = Option.choice(
            "method", Method.class, null, "How labels are learnt (default: lcn if they have a hierarchy, else br).");
    public static final Option<Negatives> NEGATIVES = Option.choice(
            "negatives", Negatives.class, "siblings", "With lcn, a node trains on its parents' rows, or on all rows.");
    public static final Option<String> ORDER = Option.text(
            "order",
            "ORDER",
            null,
            "With chain: every label's name, comma-separated, or frequency, or random (default: column order).");

    public static final List<Option<?>> ALL =
            List.of(K, SCOPE, SCORER, BINARIZE, AGGREGATION, METHOD, NEGATIVES, ORDER);

    private SelectOptions() {}

    /** Refuses options that cannot go together. */
    public static SelectionPlan plan(Options options) {
        check(options);
        return new SelectionPlan(
                options.get(SCORER),
                options.get(BINARIZE),
                options.get(SCORER).isJoint() && !options.has(SCOPE) ? Scope.GLOBAL : options.get(SCOPE),
                options.get(AGGREGATION),
                options.get(METHOD),
                options.get(NEGATIVES),
                options.get(ORDER),
                options.get(Options.SEED));
    }

    /** The options' k features, with nothing trained. */
    public static Selection select(Selector selector, Options options, Job job) {
        return selector.select(plan(options), options.get(K), job);
    }

    /** See {@link Scorer#scoreAll}. */
    public static double[][] scoreAll(Dataset data, Options options, Job job) {
        return Scorer.scoreAll(data, plan(options), options.has(K) ? options.get(K) : null, job);
    }

    /** For work that makes one model. Whoever names an aggregation for a local one has forgotten the scope. */
    public static void noticeIdleAggregation(Options options, Job job) {
        Scorer scorer = options.get(SCORER);
        if (options.changes(AGGREGATION) && scorer.isGlobal()) {
            job.notice("--aggregation has no effect with --scorer " + scorer + ", which makes the global set itself.");
        } else if (options.changes(AGGREGATION) && plan(options).scope() == Scope.LOCAL) {
            job.notice("--aggregation has no effect on a local model. For one set of features, add --scope global.");
        }
    }

    private static void check(Options options) {
        Method method = options.get(METHOD);
        if (options.has(ORDER) && method != Method.CHAIN) {
            throw new InputException("--order is the order of a chain's labels. Add --method chain, or drop --order.")
                    .about(ORDER, METHOD);
        }
        if (method == Method.CHAIN && options.get(SCOPE) == Scope.GLOBAL) {
            throw new InputException("--method chain cannot go with --scope global: each link selects its own features"
                            + " among the earlier labels too. Use --scope local, or another method.")
                    .about(METHOD, SCOPE);
        }
        Scorer scorer = options.get(SCORER);
        if ((scorer.isGlobal() || scorer.isJoint()) && method == Method.CHAIN) {
            throw new InputException("--method chain cannot go with --scorer " + scorer + ", which ranks for all labels"
                            + " together: each link selects its own features. Use a scorer for"
                            + " one label, or another method.")
                    .about(METHOD, SCORER);
        }
        if (scorer.isGlobal() && options.has(SCOPE) && options.get(SCOPE) == Scope.LOCAL) {
            throw new InputException("--scorer " + scorer + " cannot go with --scope local: it ranks for all labels"
                            + " together. Use --scope global, or a scorer for one label.")
                    .about(SCORER, SCOPE);
        }
        if (method != null && method.isAdaptation() && options.has(SCOPE) && options.get(SCOPE) == Scope.LOCAL) {
            throw new InputException("--method " + method + " cannot go with --scope local: it is one model for all"
                            + " labels, on one global set. Use --scope global, or another method.")
                    .about(METHOD, SCOPE);
        }
        if (method != null && method != Method.LCN && options.changes(NEGATIVES)) {
            throw new InputException("--negatives cannot go with --method " + method + ", which ignores the hierarchy."
                            + " Use --method lcn, or drop --negatives.")
                    .about(NEGATIVES, METHOD);
        }
    }
}
