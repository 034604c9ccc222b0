package mlfs.learning.adaptation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import mlfs.MixedData;
import mlfs.MixedData.Kind;
import mlfs.PublicData;
import mlfs.common.Job;
import mlfs.common.Options;
import mlfs.data.Column;
import mlfs.data.Dataset;
import mlfs.data.Feature;
import mlfs.data.Hierarchy;
import mlfs.data.Schema;
import mlfs.data.WekaView;
import mlfs.io.DataFiles;
import mulan.classifier.lazy.MLkNN;
import mulan.data.LabelNodeImpl;
import mulan.data.LabelsMetaDataImpl;
import mulan.data.MultiLabelInstances;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import weka.core.Instances;

class MlKnnTest {
    private static void assertEqualsMulan(Dataset train, Dataset test) throws Exception {
        assertEqualsMulan(train, test, 10);
        assertEqualsMulan(train, test, 3);
    }

    private static void assertEqualsMulan(Dataset train, Dataset test, int neighbours) throws Exception {
        LabelsMetaDataImpl labels = new LabelsMetaDataImpl();
        train.hierarchy().names().forEach(name -> labels.addRootNode(new LabelNodeImpl(name)));
        MLkNN stock = new MLkNN(neighbours, 1);
        stock.build(new MultiLabelInstances(WekaView.toInstances(train), labels));

        double[][] ours = MlKnn.fit(train, neighbours, 1, Job.silent())
                .confidences(test.features(), test.rowCount(), Job.silent());

        Instances rows = WekaView.toInstances(test);
        for (int row = 0; row < rows.size(); row++) {
            double[] expected = stock.makePrediction(rows.get(row)).getConfidences();
            for (int label = 0; label < expected.length; label++) {
                if (expected[label] == 0.5) {
                    assertThat(ours[label][row]).isIn(0.5, Math.nextDown(0.5));
                } else {
                    assertThat(ours[label][row]).as("row %d", row).isEqualTo(expected[label]);
                }
            }
        }
    }

    @ParameterizedTest
    @EnumSource(Kind.class)
    void equalsStockMulanToTheLastBit(Kind kind) throws Exception {
        for (int seed = 0; seed < 3; seed++) {
            assertEqualsMulan(MixedData.of(kind, 150, seed), MixedData.of(kind, 60, 10 + seed));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"flags", "medical", "emotions"})
    void equalsStockMulanOnRealData(String name) throws Exception {
        Dataset data = DataFiles.read(
                List.of(PublicData.path("flat/" + name + "/" + name + ".arff")), Options.DEFAULTS, Job.silent());
        int cut = Math.min(300, 2 * data.rowCount() / 3);

        assertEqualsMulan(
                data.rows(IntStream.range(0, cut).toArray()),
                data.rows(IntStream.range(cut, cut + 60).toArray()));
    }

    @Test
    void aTieIsDecidedByTheSeedAlone() {
        // Every row has one or two positive neighbours, so for none and for three the two classes are equally likely.
        Dataset data = new Dataset(
                "tie",
                new Schema(List.of(Feature.numeric("x")), Hierarchy.flat(List.of("y"))),
                4,
                List.of(Column.of(1, 2, 3, 4)),
                List.of(Column.of(1, 0, 1, 0)));
        Set<List<Double>> outcomes = new HashSet<>();
        for (int seed = 0; seed < 20; seed++) {
            double[] posteriors = MlKnn.fit(data, 10, seed, Job.silent()).posteriors()[0];
            assertThat(MlKnn.fit(data, 10, seed, Job.silent()).posteriors()[0]).isEqualTo(posteriors);
            outcomes.add(List.of(posteriors[0], posteriors[3]));
        }
        assertThat(outcomes).hasSizeGreaterThan(1);
        assertThat(outcomes.stream().flatMap(List::stream)).containsOnly(0.5, Math.nextDown(0.5));
    }

    @Test
    void rowsWithAMissingLabelAreLeftOutOfItsCounts() {
        double unknown = Double.NaN;
        Dataset data = new Dataset(
                "unknown",
                new Schema(List.of(Feature.numeric("x")), Hierarchy.flat(List.of("y"))),
                4,
                List.of(Column.of(1, 2, 3, 4)),
                List.of(Column.of(1, 1, 0, unknown)));

        // With one vote: a prior of 3/5, and likelihoods of (1 + 2) / (4 + 2) and (1 + 0) / (4 + 1).
        assertThat(MlKnn.fit(data, 10, 1, Job.silent()).posteriors()[0][1])
                .isCloseTo(0.3 / (0.3 + 0.08), within(1e-12));
    }
}
