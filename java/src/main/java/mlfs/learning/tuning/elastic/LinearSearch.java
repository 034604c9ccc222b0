package mlfs.learning.tuning.elastic;

import java.util.List;
import java.util.function.DoubleFunction;
import mlfs.data.Dataset;
import mlfs.learning.Node;
import mlfs.learning.Size;
import mlfs.learning.linear.LinearLearner;
import mlfs.learning.linear.LinearModel;
import mlfs.learning.tuning.InnerFold;
import mlfs.learning.tuning.Search;
import mlfs.learning.tuning.Trial;
import mlfs.learning.tuning.TuningTask;
import mlfs.learning.tuning.heldout.FoldMargins;
import mlfs.learning.tuning.heldout.HeldOut;
import mlfs.learning.tuning.names.NamePriors;
import mlfs.learning.weighting.Counts;
import mlfs.learning.weighting.TextLength;
import mlfs.learning.weighting.Weighting;
import mlfs.selection.Problem;
import mlfs.selection.Ranking;
import mlfs.selection.embedded.Loss;

/** Tunes a linear learner: first the form of the features, then C, and last the model's size. */
public final class LinearSearch implements Search {
    /** One form of the features, with its best C when nothing limits the size. */
    private record Form(
            Weighting weighting,
            boolean splines,
            LabelFitter fitter,
            PenaltySearch search,
            PenaltySearch.Found found) {}

    /** C times a row's squared length, from which the search starts. */
    private static final double FIRST_COST = 15;

    private final TuningTask task;
    private final LinearLearner learner;
    private final Dataset data;
    private final NamePriors names;
    private final boolean unlimited;
    private final Form form;
    private final PenaltySearch search;
    private final Penalty penalty;

    /**
     * @param budget the features that a label may keep, or null
     * @param mayWeight whether rows may be weighted, which they may not if another learner shares them
     */
    public LinearSearch(TuningTask task, LinearLearner learner, Size.Budget budget, boolean mayWeight) {
        this.task = task;
        this.learner = learner;
        data = task.scored() == null ? CopiedFeatures.emptied(task) : task.data();
        boolean free = budget == null && (task.scored() == null || task.scored().isLimit());
        // A name's terms come on top of a label's own, which only a budget on average has room for.
        boolean tight = task.columns().isPanel()
                || budget != null && (budget.each() || !task.kept().isEmpty());
        names = task.names() == null || tight || !mayWeight || learner.loss() != Loss.LOGISTIC
                ? NamePriors.NONE
                : NamePriors.of(
                        task.names(),
                        task.problems(),
                        TextLength.suits(data) ? TextLength.of(data) : null,
                        budget == null ? null : budget.perLabel(),
                        task.job());
        unlimited = budget == null && task.scored() == null && !task.columns().isPanel();
        form = bestForm(mayWeight);
        if (budget == null) {
            search = form.search;
            penalty = free ? search.sparsest(form.found) : new Penalty(form.found.cost(), 0);
        } else {
            Budget shares =
                    new Budget(task, form.fitter, budget.perLabel() - names.meanSize(task.problems()), budget.each());
            search = new PenaltySearch(task, form.fitter, shares);
            penalty = new Penalty(search.bestCost(Budget.COST, shares.lasso()).cost(), shares.lasso());
        }
    }

    /** A row's length is counted in all its columns, which a model of a given size must not read. */
    private Form bestForm(boolean mayWeight) {
        boolean text = task.scored() == null && TextLength.suits(data);
        Weighting usual = !mayWeight ? null : text ? TextLength.of(data) : Counts.of(data, false);
        Form best = withBestEmbeddingScale(form(usual, false, null));
        Counts byLength = mayWeight && unlimited && !text ? Counts.of(data, true) : null;
        if (byLength != null && !byLength.counted().isEmpty()) {
            best = better(best, form(byLength, false, best));
        }
        if (best.fitter.design.denseWidth > best.fitter.design.embedded.cardinality()) {
            best = better(best, form(best.weighting, true, best));
        }
        return best;
    }

    private Form form(Weighting weighting, boolean splines, Form before) {
        Design design = new Design(data, weighting, splines, task.kept(), unlimited, task.job());
        LabelFitter fitter =
                new LabelFitter(task, design, learner.loss(), names, before == null ? 1 : before.fitter.embeddingScale);
        PenaltySearch own = new PenaltySearch(task, fitter, fitter::candidates);
        double start = before == null ? FIRST_COST / Math.max(1, design.meanSquaredLength()) : before.found.cost();
        return new Form(weighting, splines, fitter, own, own.bestCost(start, 0));
    }

    private Form withBestEmbeddingScale(Form first) {
        Design design = first.fitter.design;
        if (design.embedded.isEmpty() || design.embedded.cardinality() == design.width()) {
            return first;
        }
        DoubleFunction<Form> at = scale -> {
            LabelFitter fitter = new LabelFitter(task, design, learner.loss(), names, scale);
            PenaltySearch own = new PenaltySearch(task, fitter, fitter::candidates);
            double start = first.found.cost() * 2 / (1 + scale * scale);
            return new Form(first.weighting, first.splines, fitter, own, own.bestCost(start, 0));
        };
        return at.apply(EmbeddingScale.best(
                first.found.loss(), scale -> at.apply(scale).found.loss()));
    }

    private static Form better(Form plainer, Form other) {
        return other.found.loss() < plainer.found.loss() - PenaltySearch.noise(plainer.found.loss()) ? other : plainer;
    }

    @Override
    public Weighting weighting() {
        return form.weighting;
    }

    @Override
    public boolean learnsFromName(Problem problem) {
        return names.standsAlone(problem);
    }

    @Override
    public Trial trial(Problem problem, List<InnerFold> folds) {
        // A name's margins are log-odds already, and have not the scale of fitted ones.
        String scale = learnsFromName(problem) ? "name" : learner();
        return new Trial(HeldOut.of(task.data(), problem, margins(problem, folds), scale), () -> fit(problem));
    }

    public String learner() {
        return learner.toString();
    }

    /** By fold, the margins that a label's model gives the held-out rows. */
    public List<FoldMargins> margins(Problem problem, List<InnerFold> folds) {
        return search.margins(problem, folds, List.of(penalty)).get(0);
    }

    private Node fit(Problem problem) {
        Design design = form.fitter.design;
        LabelWeights fitted = search.fit(problem, penalty);
        Ranking ranking = task.scored() == null || task.scored().isLimit()
                ? fitted.ranking(design)
                : task.scored().of(problem.label(), task.folds().whole());
        LinearModel model = fitted.model(ranking.columns(), design);
        return fitted.named().addedTo(new Node(ranking, model, learner.toString(), penalty.cost(), null));
    }
}
