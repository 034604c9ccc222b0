package mlfs.selection;

import java.util.Collection;
import java.util.List;
import mlfs.common.Job;
import mlfs.common.Spelling;
import mlfs.data.Dataset;
import mlfs.data.Feature;
import mlfs.data.Hierarchy;

/**
 * The features that each label keeps.
 *
 * @param data what the rankings index: the training rows, in a chain with the labels as further features
 * @param k how many features a label keeps; in a chain, the most that a link may keep
 * @param available how many features there were to choose from, not counting a chain's labels
 * @param byLabel empty for a label with nothing to learn
 * @param global the one set for all labels, or null in local scope
 * @param order every label after those that its prediction needs
 * @param seconds the time to score and rank, also when an earlier selection had done the scoring
 */
public record Selection(
        Dataset data,
        Method method,
        int k,
        int available,
        List<Problem> problems,
        List<Ranking> byLabel,
        Ranking global,
        int[] order,
        double seconds) {

    /** One label's binary problem, reduced to its own features. */
    public Dataset reduce(int label) {
        return problems.get(label).reduce(data, byLabel.get(label).columns());
    }

    /** The same selection from other rows, keeping as many features even if those rows hold fewer words. */
    public Selection repeatedOn(Dataset rows, SelectionPlan plan, Job job) {
        // Rows without any word still need something to select from: their empty columns, taken as plain features.
        Dataset scored = Candidates.of(rows).count() > 0
                ? rows
                : rows.withFeatures(
                        rows.schema().features().stream()
                                .map(word -> Feature.zeroOne(word.name()))
                                .toList(),
                        rows.features());
        int kept = Math.min(k, Candidates.of(scored).count());
        return new Selector(scored).select(plan, Count.exactly(kept), job);
    }

    /** The hierarchy that predictions must respect: the labels' own with {@code lcn}, else none. */
    public Hierarchy enforced() {
        return method == Method.LCN
                ? data.hierarchy()
                : Hierarchy.flat(data.hierarchy().names());
    }

    /** These problems, all on the given set. */
    public Selection sharing(Ranking set) {
        List<Ranking> shared = problems.stream()
                .map(problem -> problem.isConstant() ? Ranking.NONE : set)
                .toList();
        return new Selection(data, method, k, available, problems, shared, set, order, seconds);
    }

    public List<String> constantLabels() {
        return problems.stream()
                .filter(problem ->
                        problem.isConstant() && byLabel.get(problem.label()).size() == 0)
                .map(problem -> data.hierarchy().name(problem.label()))
                .toList();
    }

    /** Counts the labels with nothing to learn, and names the first. {@code where} says in which rows. */
    public static void noticeConstant(Collection<String> labels, String where, Job job) {
        if (!labels.isEmpty()) {
            job.notice((labels.size() == 1 ? "1 label has" : labels.size() + " labels have") + " only one class "
                    + where + ", so a constant answer and no features: " + Spelling.some(labels) + ".");
        }
    }
}
