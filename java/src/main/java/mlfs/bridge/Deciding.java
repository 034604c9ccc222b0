package mlfs.bridge;

import java.util.function.Function;
import mlfs.common.Job;
import mlfs.common.Options;
import mlfs.data.Dataset;
import mlfs.evaluation.Experiments;
import mlfs.evaluation.decision.DecideOptions;
import mlfs.evaluation.decision.DecidedModel;
import mlfs.learning.Model;

/** Changes how a model decides, on validation rows in any form. Each call gives the changed {@link Model}. */
public final class Deciding {
    private final Model model;
    private final ReadyModel ready;
    private final Options decisions;
    private final String options;

    public Deciding(Model model, ReadyModel ready, String decisions, String options) {
        this.model = model;
        this.ready = ready;
        this.decisions = Options.parse(Requests.lists(decisions), DecideOptions.ALL);
        this.options = options;
    }

    public Call withoutRows() {
        return decide(job -> null);
    }

    /** {@code labels} has a column for each of the model's. */
    public Call named(Dataset rows, Matrix labels) {
        return decide(job -> {
            Experiments.noticeIfTrainedOn(model, rows.withLabels(model.schema().labels(), labels.columns()), job);
            return labelled(ready.byName(rows, job), labels);
        });
    }

    public Call cells(Matrix used, int rowCount, Matrix labels) {
        return decide(job -> labelled(ready.byPosition(used, rowCount), labels));
    }

    public Call files(String[] files) {
        return decide(job -> Experiments.rowsFor(model, Datasets.paths(files), Options.DEFAULTS, job));
    }

    private static Dataset labelled(Dataset rows, Matrix labels) {
        return rows.withLabels(rows.hierarchy(), labels.columns());
    }

    private Call decide(Function<Job, Dataset> rows) {
        return Call.start(options, (given, job) -> DecidedModel.apply(model, decisions, rows.apply(job), job)
                .model());
    }
}
