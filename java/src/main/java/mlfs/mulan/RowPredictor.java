package mlfs.mulan;

import java.util.function.Function;
import java.util.stream.IntStream;
import mlfs.common.Job;
import mlfs.data.Dataset;
import mlfs.learning.Model;
import mlfs.learning.Predictions;
import mulan.classifier.MultiLabelOutput;
import weka.core.Instance;
import weka.core.Instances;

/** Predicts one instance after another on the caller's thread. It is one stream, so IBk behaves as in stock MULAN. */
final class RowPredictor {
    private final Model model;
    private final Job job;
    private final Function<Dataset, Predictions> stream;
    private RowReader reader;
    private int[] labelOrder;

    RowPredictor(Model model, Notices notices) {
        this.model = model;
        job = Job.onCallingThread(notices);
        stream = model.stream(job).withConfidences();
    }

    MultiLabelOutput predict(Instance instance, Instances header) {
        if (reader == null || !reader.reads(header)) {
            reader = new RowReader(header, model.schema(), model.usedFeatures());
            labelOrder = reader.labelOrder();
        }
        Predictions predictions = stream.apply(reader.read(instance, job));
        return new MultiLabelOutput(
                IntStream.of(labelOrder)
                        .mapToDouble(label -> predictions.confidences(0)[label])
                        .toArray(),
                0.5);
    }
}
