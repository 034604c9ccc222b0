package mlfs.explorer.result;

import java.util.ArrayList;
import java.util.List;
import mlfs.common.TextTable;
import mlfs.common.Version;
import mlfs.data.Hierarchy;
import mlfs.evaluation.Evaluation;
import mlfs.evaluation.ResultTables;

/** Builds a text of headed sections, like the Classify tab's output. */
final class OutputText {
    private final List<String> lines = new ArrayList<>();

    OutputText add(String... more) {
        lines.addAll(List.of(more));
        return this;
    }

    OutputText heading(String title) {
        return (lines.isEmpty() ? this : add("")).add("=== " + title + " ===", "");
    }

    OutputText table(List<String> header, List<List<?>> rows) {
        lines.addAll(TextTable.lines(header, rows));
        return this;
    }

    /** Broken at spaces, since the output scrolls and does not wrap. */
    OutputText paragraph(String text) {
        return add(text.replaceAll("\\G(?=.{81})(.{1,80}) ", "$1\n  "));
    }

    OutputText measures(Evaluation evaluation) {
        heading("Measures").table(ResultTables.MEASURES, ResultTables.measures(evaluation));
        add("");
        lines.addAll(ResultTables.remarks(evaluation));
        if (!evaluation.validation().isEmpty()) {
            List<List<?>> rows = new ArrayList<>();
            evaluation.validation().forEach((name, value) -> rows.add(List.of(name, value.mean(), value.std())));
            heading("Measures on the validation rows").table(ResultTables.MEASURES, rows);
        }
        return this;
    }

    OutputText measuresByLabel(Evaluation evaluation, Hierarchy labels) {
        return heading("Measures by label").table(ResultTables.PER_LABEL, ResultTables.perLabel(evaluation, labels));
    }

    OutputText notices(List<String> notices) {
        if (!notices.isEmpty()) {
            heading("Notices");
            notices.forEach(this::paragraph);
        }
        return this;
    }

    OutputText command(String command) {
        return heading("Command line")
                .add(command, "", "This run used mlfs-weka " + Version.library() + " on Weka " + Version.weka() + ".");
    }

    @Override
    public String toString() {
        return String.join("\n", lines) + "\n";
    }
}
