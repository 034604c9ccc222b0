package mlfs.evaluation;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonInclude.Include;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import java.util.List;
import java.util.stream.IntStream;
import mlfs.common.Job;
import mlfs.common.Options;
import mlfs.data.Dataset;
import mlfs.data.Feature;
import mlfs.data.Hierarchy;
import mlfs.learning.Effect;
import mlfs.learning.Model;
import mlfs.learning.Node;
import mlfs.learning.Recipe;
import mlfs.learning.Shape;
import mlfs.learning.Size;
import mlfs.learning.Trainer;
import mlfs.learning.subsets.Finding;
import mlfs.options.Recipes;
import mlfs.options.SelectOptions;
import mlfs.selection.Count;
import mlfs.selection.Method;
import mlfs.selection.Overlap;
import mlfs.selection.Ranking;
import mlfs.selection.Scope;
import mlfs.selection.Selection;
import mlfs.selection.SelectionPlan;
import mlfs.selection.Selector;

/**
 * The named features that each label keeps, and the global set, from all rows of a dataset.
 *
 * @param features how many there were to choose from
 * @param labels in global scope too, these are the labels' own best features, which D1 and D2 compare with the set
 * @param global empty for a chain and for a model that finds its own size, which have no global twin
 * @param panel null unless the options ask for one
 */
public record SelectionReport(
        int k,
        int features,
        String scope,
        List<Label> labels,
        List<Scored> global,
        double d1,
        double d2,
        @JsonInclude(Include.NON_NULL) PanelReport panel) {

    public SelectionReport(
            int k, int features, String scope, List<Label> labels, List<Scored> global, double d1, double d2) {
        this(k, features, scope, labels, global, d1, d2, null);
    }

    private static final double NO_SCORE = 1e-12;

    /**
     * @param term with {@code weight} and {@code curve}, the feature's {@link Effect}. Without a model it is the
     *     feature, or that of its two values which speaks for the label
     * @param direction the weight's sign, or without one the sign of the term's association; null if unknown
     * @param support null unless the feature is listed for its evidence
     */
    public record Scored(
            String feature,
            double score,
            double weight,
            Leaning direction,
            String term,
            @JsonInclude(Include.NON_NULL) Shape curve,
            @JsonUnwrapped Support support) {

        static Scored inSet(String feature, double score) {
            return new Scored(feature, score, Double.NaN, null, feature, null, null);
        }

        static Scored inData(Dataset problem, int index, double score) {
            Feature feature = problem.feature(index);
            Leaning leaning = Leaning.inData(problem, index);
            boolean named = leaning != null && Effect.hasTwoNamedValues(feature);
            String term = named ? Effect.valueOf(feature, leaning == Leaning.FOR ? 1 : 0) : feature.name();
            return new Scored(feature.name(), score, Double.NaN, named ? Leaning.FOR : leaning, term, null, null);
        }

        static Scored inModel(String feature, double score, Effect effect) {
            Leaning leaning = Leaning.ofSign(effect.weight());
            return new Scored(feature, score, effect.weight(), leaning, effect.term(), effect.curve(), null);
        }

        static Scored found(Finding finding) {
            return new Scored(
                    finding.feature(),
                    Math.abs(finding.size()),
                    finding.effect().weight(),
                    finding.signed() ? Leaning.ofSign(finding.size()) : null,
                    finding.effect().term(),
                    finding.effect().curve(),
                    new Support(finding.certainty(), finding.size(), finding.standIns()));
        }

        @JsonProperty
        public String shape() {
            return described().shape();
        }

        /** Whether it is listed only to make up the number that was asked for. */
        @JsonProperty
        public boolean filler() {
            return Math.abs(score) < NO_SCORE;
        }

        /** What its direction belongs to: the feature, whatever function of it the term is, or else one value. */
        public String heading() {
            return term.startsWith(feature + "=") || term.equals("missing(" + feature + ")") ? term : feature;
        }

        /** For people. A weight needs the whole term, and a standardised effect does not. */
        public String shown() {
            return support == null ? term : heading();
        }

        public Effect described() {
            return new Effect(term, weight, curve);
        }
    }

    /** The evidence for a feature, as a {@link Finding} gives it. */
    public record Support(double certainty, double effect, List<Finding.StandIn> standIns) {}

    /** What tuning chose for a label. {@code cost} is NaN unless the learner is linear. */
    public record Choice(String learner, double cost, double threshold) {}

    /** {@code choice} is null for a plain model, and for a constant label. */
    public record Label(String label, List<String> parents, boolean constant, List<Scored> features, Choice choice) {
        /** Whether any feature is more than filler. */
        @JsonProperty
        public boolean signal() {
            return !features.stream().allMatch(Scored::filler);
        }
    }

    /** If the options tune, this trains, because only then are each label's features known. */
    public static SelectionReport of(Dataset data, Options options, Job job) {
        return of(data, options, false, job);
    }

    /** With {@code weights} it trains in any case. */
    public static SelectionReport of(Dataset data, Options options, boolean weights, Job job) {
        Trainer trainer = Recipes.trainer(options);
        Selector selector = trainer.usable(new Selector(data));
        SelectionPlan plan = trainer.recipe().selection();
        Size size = trainer.recipe() instanceof Recipe.Tuned tuned ? tuned.size() : null;
        boolean trains = weights || size != null;
        if (trains) {
            trainer.check(data, job);
        } else {
            Trainer.checkLabelled(data);
        }
        job.begin("Selecting", trains ? data.labelCount() : 0);
        Trainer.Fit fit = trains ? trainer.fit(selector, job) : null;
        Selection selection = trains ? fit.selection() : SelectOptions.select(selector, options, job);
        Selection.noticeConstant(selection.constantLabels(), "in the data", job);

        boolean byScorer = size == null || size instanceof Size.Fixed || size instanceof Size.AtMost;
        boolean hasTwin = byScorer && plan.method() != Method.CHAIN;
        Count k = Count.exactly(Math.min(selection.k(), Math.min(selection.available(), selector.available())));
        SelectionPlan nodes = plan.method() != null && plan.method().isAdaptation() ? plan.withMethod(Method.BR) : plan;
        // The global set comes first, since the scores that it needs then serve the labels' own lists.
        Selection twin = hasTwin && selection.global() == null
                ? selector.select(nodes.withScope(Scope.GLOBAL), k, job)
                : selection;
        Ranking set = twin.global() == null ? Ranking.NONE : twin.global();
        List<Scored> global = IntStream.range(0, set.size())
                .mapToObj(rank ->
                        Scored.inSet(twin.data().feature(set.features()[rank]).name(), set.scores()[rank]))
                .toList();
        List<Label> labels;
        if (trains) {
            trainer.noticeOutbid(fit, job);
            labels = labels(fit.model());
        } else if (selection.global() == null || !selector.hasLocalScope(plan, job)) {
            labels = labels(selection, data.hierarchy(), job);
        } else {
            labels = labels(selector.select(nodes.withScope(Scope.LOCAL), k, job), data.hierarchy(), job);
        }
        if (byScorer) {
            noticeUnranked(labels, job);
        }
        Overlap overlap = hasTwin ? selector.overlap(nodes, k, job) : Overlap.NONE;
        Scope scope = selection.global() == null ? Scope.LOCAL : Scope.GLOBAL;
        return new SelectionReport(
                selection.k(),
                selection.available(),
                scope.toString(),
                labels,
                global,
                overlap.d1(),
                overlap.d2(),
                trains ? PanelReport.of(fit.model(), options) : null);
    }

    /** A list of ties looks like a finding, and on dense numeric data MDL leaves many. */
    private static void noticeUnranked(List<Label> labels, Job job) {
        List<String> unranked = labels.stream()
                .filter(label -> !label.constant() && !label.signal())
                .map(Label::label)
                .toList();
        if (!unranked.isEmpty()) {
            job.notice("No feature scores above 0 for " + unranked.size() + " of " + labels.size()
                    + " labels, such as '" + unranked.get(0) + "', so their lists are just the first columns."
                    + " --min-label-count leaves out labels that are too rare to tell.");
        }
    }

    private static List<Label> labels(Selection local, Hierarchy hierarchy, Job job) {
        return job.map(hierarchy.size(), label -> {
            Ranking ranking = local.byLabel().get(label);
            Dataset problem = local.problems().get(label).reduce(local.data(), ranking.features());
            List<Scored> features = IntStream.range(0, ranking.size())
                    .mapToObj(rank -> Scored.inData(problem, rank, ranking.scores()[rank]))
                    .toList();
            return new Label(hierarchy.name(label), parents(hierarchy, label), features.isEmpty(), features, null);
        });
    }

    /** The features that a trained model's labels rest on. */
    public static List<Label> labels(Model model) {
        return IntStream.range(0, model.schema().labels().size())
                .mapToObj(label -> label(model, label))
                .toList();
    }

    /** The same for one label. */
    public static Label label(Model model, int label) {
        Node node = model.node(label);
        Ranking ranking = model.features(label);
        List<Effect> effects = Effect.of(model, label);
        List<Scored> features = IntStream.range(0, ranking.size())
                .mapToObj(rank -> Scored.inModel(
                        model.featureName(ranking.features()[rank]), ranking.scores()[rank], effects.get(rank)))
                .toList();
        boolean constant = isConstant(model, label);
        Choice choice = node != null && !constant && node.scaling() != null
                ? new Choice(node.learner(), node.cost(), model.threshold(label))
                : null;
        Hierarchy hierarchy = model.schema().labels();
        return new Label(hierarchy.name(label), parents(hierarchy, label), constant, features, choice);
    }

    /** Under a budget, a label can have something to learn and still get no feature. */
    static boolean isConstant(Model model, int label) {
        Node node = model.node(label);
        return node == null ? model.features(label).size() == 0 : node.learner() == null;
    }

    static List<String> parents(Hierarchy hierarchy, int label) {
        return IntStream.of(hierarchy.parents(label)).mapToObj(hierarchy::name).toList();
    }
}
