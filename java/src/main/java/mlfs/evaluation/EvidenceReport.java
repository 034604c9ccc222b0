package mlfs.evaluation;

import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import mlfs.common.Job;
import mlfs.common.Options;
import mlfs.data.Dataset;
import mlfs.data.Hierarchy;
import mlfs.data.text.TextPlan;
import mlfs.evaluation.SelectionReport.Label;
import mlfs.evaluation.SelectionReport.Scored;
import mlfs.io.ReadOptions;
import mlfs.learning.ColumnPlan;
import mlfs.learning.Trainer;
import mlfs.learning.subsets.Finding;
import mlfs.learning.subsets.Subsets;
import mlfs.options.PanelOptions;
import mlfs.options.SelectOptions;
import mlfs.selection.Problem;
import mlfs.selection.Scope;
import mlfs.selection.Selection;
import mlfs.selection.Selector;

/** Makes the report that lists only the features for which there is evidence. */
final class EvidenceReport {
    private EvidenceReport() {}

    static SelectionReport of(Dataset given, Options options, Job job) {
        Trainer.checkLabelled(given);
        Selector usable =
                new Selector(given).withoutRareTerms(TextPlan.of(options).leastCount(given.rowCount()));
        Dataset data = usable.data();
        Hierarchy hierarchy = data.hierarchy();
        List<Problem> problems = Problem.allOf(data, SelectOptions.plan(options).trainsUnderParents(hierarchy));
        ColumnPlan columns = PanelOptions.plan(options);
        columns.check(data, null, job);
        BitSet kept = new BitSet();
        IntStream.of(columns.keptFeatures(data)).forEach(kept::set);
        List<List<Finding>> findings = Subsets.find(data, problems, kept, options.get(ReadOptions.GROUPS), job);
        List<Label> labels = IntStream.range(0, problems.size())
                .mapToObj(label -> new Label(
                        hierarchy.name(label),
                        SelectionReport.parents(hierarchy, label),
                        problems.get(label).isConstant(),
                        findings.get(label).stream().map(Scored::found).toList(),
                        null))
                .toList();
        Selection.noticeConstant(
                labels.stream().filter(Label::constant).map(Label::label).toList(), "in the data", job);
        int most = findings.stream().mapToInt(List::size).max().orElse(0);
        return new SelectionReport(
                most, usable.available(), Scope.LOCAL.toString(), labels, List.of(), Double.NaN, Double.NaN);
    }
}
