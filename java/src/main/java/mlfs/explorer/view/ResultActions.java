package mlfs.explorer.view;

import java.awt.Component;
import java.awt.Toolkit;
import java.awt.datatransfer.StringSelection;
import java.awt.image.BufferedImage;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import javax.imageio.ImageIO;
import mlfs.common.Job;
import mlfs.evaluation.FeatureLists;
import mlfs.evaluation.PredictionFile;
import mlfs.evaluation.page.SelectionPage;
import mlfs.explorer.Runner;
import mlfs.explorer.result.Curves;
import mlfs.explorer.result.ModelResult;
import mlfs.explorer.result.NewPredictions;
import mlfs.explorer.result.Result;
import mlfs.explorer.result.RunResult;
import mlfs.explorer.result.TestedRows;
import mlfs.explorer.widget.Dialogs;
import mlfs.io.Csv;
import mlfs.io.FileKind;
import mlfs.io.PredictionTable;
import mlfs.io.ReadOptions;
import mlfs.io.WholeFile;
import mlfs.io.model.ModelFile;
import mlfs.learning.Disclosure;
import mlfs.learning.Model;
import mlfs.selection.Count;

/**
 * What a user can do with one result.
 *
 * @param replace puts a changed result in this one's place
 * @param add puts a further result in the list
 */
public record ResultActions(
        Result result, Consumer<Result> replace, Consumer<Result> add, Runner runner, Component parent) {
    public static final String COPY = "Copy command line";

    private static final FileKind PICTURE = FileKind.marked("a PNG picture", "PNG\r\n");
    private static final FileKind LISTS = FileKind.marked("a list of features", "label,rank,feature,score");
    private static final FileKind TEXT = FileKind.marked("the text of a result", "=== ");
    public static final String MEASURE = "Measure on file...";
    public static final String PREDICT = "Predict file...";

    void plot(String gridText) {
        RunResult run = (RunResult) result;
        runner.attempt("Cannot plot", () -> {
            List<Count> grid = CurvesView.parseGrid(gridText);
            runner.start(
                    "Comparing the scopes",
                    run.options(),
                    job -> Curves.of(run.experiment(), run.options(), grid, job),
                    (curves, notices) -> replace.accept(run.withCurves(curves)));
        });
    }

    void savePlot(String measure, BufferedImage picture) {
        save(
                "Save plot",
                "-" + measure + ".png",
                (file, job) -> WholeFile.write(file, PICTURE, out -> ImageIO.write(picture, "png", out)));
    }

    void saveLists() {
        save("Save lists", "-features.csv", (file, job) -> {
            FeatureLists.Table table = result.lists().table();
            String text = Csv.line(table.header())
                    + table.rows().stream().map(Csv::line).collect(Collectors.joining());
            WholeFile.write(file, LISTS, out -> out.write(text.getBytes(StandardCharsets.UTF_8)));
        });
    }

    void saveHeatMap() {
        save("Save heat map", "-features.html", (file, job) -> SelectionPage.save(result.lists(), file));
    }

    void saveModel() {
        save("Save model", ".mlfs", (file, job) -> {
            Model model = result.model(job);
            job.checkCancelled();
            ModelFile.save(model, file);
            Disclosure.notice(model, job);
        });
    }

    void measureOnFile() {
        List<Path> files = Dialogs.open(parent, "Rows with known labels", true);
        if (!files.isEmpty()) {
            runner.start(
                    "Measuring the model",
                    result.options(),
                    job -> ModelResult.measured(result, files, job),
                    (measured, notices) -> add.accept(measured.withNotices(notices)));
        }
    }

    void predictFile(PredictionTable.Cells cells) {
        List<Path> files = Dialogs.open(parent, "Rows to predict", true);
        if (!files.isEmpty()) {
            save("Save " + kind(cells), "-" + kind(cells) + ".csv", (file, job) -> {
                NewPredictions.write(result.model(job), files, cells, file, job);
            });
        }
    }

    void savePredictions(PredictionTable.Cells cells) {
        save("Save " + kind(cells), "-" + kind(cells) + ".csv", (file, job) -> {
            TestedRows tested = result.tested();
            try (PredictionFile table = new PredictionFile(
                    file,
                    tested.rows(),
                    new PredictionTable(result.labels(), null, cells),
                    result.options().get(ReadOptions.ID),
                    null)) {
                tested.replay(table, job);
                table.save();
            }
        });
    }

    private static String kind(PredictionTable.Cells cells) {
        return cells == PredictionTable.Cells.ZERO_ONE ? "predictions" : "probabilities";
    }

    void saveText() {
        save(
                "Save result buffer",
                "-result.txt",
                (file, job) -> WholeFile.write(
                        file, TEXT, out -> out.write(result.text().getBytes(StandardCharsets.UTF_8))));
    }

    private void save(String title, String ending, BiConsumer<Path, Job> write) {
        Dialogs.save(parent, title, result.stem() + ending)
                .ifPresent(file -> runner.start(
                        "Saving",
                        result.options(),
                        job -> {
                            WholeFile.checkWritable(file, List.of());
                            write.accept(file, job);
                            return file;
                        },
                        (saved, notices) ->
                                runner.say("Saved " + saved + (notices.isEmpty() ? "" : ". The log has notices."))));
    }

    void copyCommandLine() {
        if (result.command() != null) {
            copy(result);
        } else if (result instanceof RunResult run
                && Dialogs.confirm(
                        parent,
                        COPY,
                        "A command reads files, and no file is known to hold the data as the Preprocess tab had it for"
                                + " this run. Save that data as an ARFF file now?")) {
            Dialogs.save(parent, "Save data", run.stem() + "-preprocessed.arff")
                    .ifPresent(file -> runner.start(
                            "Saving the data",
                            run.options(),
                            job -> run.withData(run.loaded().savedAs(file, job)),
                            (saved, notices) -> {
                                replace.accept(saved);
                                copy(saved);
                            }));
        }
    }

    private void copy(Result copied) {
        Toolkit.getDefaultToolkit().getSystemClipboard().setContents(new StringSelection(copied.command()), null);
        runner.say("Copied the command line");
    }
}
