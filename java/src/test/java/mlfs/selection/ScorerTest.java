package mlfs.selection;

import static mlfs.RandomInstances.dataset;
import static mlfs.RandomInstances.options;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;
import mlfs.PlainWeka;
import mlfs.PublicData;
import mlfs.RandomInstances;
import mlfs.RandomInstances.Kind;
import mlfs.common.Job;
import mlfs.common.Options;
import mlfs.data.Column;
import mlfs.data.Dataset;
import mlfs.data.Feature;
import mlfs.data.Hierarchy;
import mlfs.data.Schema;
import mlfs.data.Split;
import mlfs.evaluation.SelectionReport;
import mlfs.io.DataFiles;
import mlfs.options.SelectOptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import weka.attributeSelection.ASEvaluation;
import weka.attributeSelection.ChiSquaredAttributeEval;
import weka.attributeSelection.InfoGainAttributeEval;
import weka.core.Instances;

class ScorerTest {
    @ParameterizedTest
    @EnumSource(Kind.class)
    void countedScoresEqualWekas(Kind kind) throws Exception {
        int nonZero = 0;
        for (int seed = 0; seed < 12; seed++) {
            Instances data = RandomInstances.of(kind, 40 + 30 * seed, seed);
            Hierarchy labels = List.of(
                            Hierarchy.flat(RandomInstances.LABELS), RandomInstances.tree(), RandomInstances.dag())
                    .get(seed % 3);
            boolean binarize = seed % 4 == 3;
            InfoGainAttributeEval infoGain = new InfoGainAttributeEval();
            infoGain.setBinarizeNumericAttributes(binarize);
            ChiSquaredAttributeEval chiSquared = new ChiSquaredAttributeEval();
            chiSquared.setBinarizeNumericAttributes(binarize);
            for (Map.Entry<String, ASEvaluation> scorer : Map.<String, ASEvaluation>of(
                            "infogain", infoGain, "chi2", chiSquared)
                    .entrySet()) {
                double[][] ours = SelectOptions.scoreAll(
                        dataset(data, labels),
                        options("scorer=" + scorer.getKey(), "binarize=" + binarize),
                        Job.silent());
                for (int label = 0; label < labels.size(); label++) {
                    double[] theirs = PlainWeka.scores(scorer.getValue(), data, label, labels.parents(label));
                    assertThat(ours[label])
                            .as("%s, seed %d, label %d", scorer.getKey(), seed, label)
                            .containsExactly(theirs, within(1e-10));
                    nonZero += (int) DoubleStream.of(theirs)
                            .filter(score -> score > 1e-6)
                            .count();
                }
            }
        }
        assertThat(nonZero).isGreaterThan(200);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "GainRatioAttributeEval",
                "InfoGainAttributeEval -M",
                "InfoGainAttributeEval -B",
                "ReliefFAttributeEval -K 3"
            })
    void aCommandLineGivesThatEvaluatorsScores(String evaluator) throws Exception {
        Instances data = RandomInstances.of(evaluator.startsWith("Gain") ? Kind.WEIGHTED : Kind.MISSING, 80, 1);
        String[] words = ("weka.attributeSelection." + evaluator).split(" ");
        double[] theirs = PlainWeka.scores(
                ASEvaluation.forName(words[0], Arrays.copyOfRange(words, 1, words.length)), data, 1, new int[0]);
        assertThat(SelectOptions.scoreAll(dataset(data), options("scorer=" + String.join(" ", words)), Job.silent())[1])
                .containsExactly(theirs, within(1e-10));
    }

    @Test
    void bnsFollowsItsDefinitionAndClampsItsRates() {
        Schema schema = new Schema(
                List.of(Feature.numeric("some"), Feature.zeroOne("only"), Feature.numeric("dense")),
                Hierarchy.flat(List.of("y")));
        Dataset data = new Dataset(
                "d",
                schema,
                8,
                List.of(
                        Column.of(2, 5, 1, 0, 3, 0, 0, 0),
                        Column.of(1, 1, 1, 1, 0, 0, 0, 0),
                        Column.of(1, 2, 3, 4, 5, 6, 7, 8)),
                List.of(Column.of(1, 1, 1, 1, 0, 0, 0, 0)));
        List<String> notices = new ArrayList<>();
        double[] scores =
                SelectOptions.scoreAll(data, options("scorer=bns"), new Job(Options.DEFAULTS, new Job.Listener() {
                    @Override
                    public void notice(String message) {
                        notices.add(message);
                    }
                }))[0];
        // The standard normal's quantiles at 0.75 and at 0.9995.
        assertThat(scores)
                .containsExactly(new double[] {2 * 0.6744897501960817, 2 * 3.2905267314919255, 0}, within(1e-9));
        assertThat(notices).singleElement().asString().contains("'dense'").doesNotContain("'some'");
    }

    @Test
    void randomScoresFollowTheSeed() {
        Dataset data = dataset(RandomInstances.of(Kind.BINARY, 50, 1));
        double[][] first = SelectOptions.scoreAll(data, options("scorer=random"), Job.silent());
        assertThat(SelectOptions.scoreAll(data, options("scorer=random"), Job.silent()))
                .isDeepEqualTo(first);
        assertThat(SelectOptions.scoreAll(data, options("scorer=random", "seed=2"), Job.silent())[0])
                .isNotEqualTo(first[0]);
        assertThat(first[1]).isNotEqualTo(first[0]);
    }

    @Test
    void randomDrawsAfreshInEveryFold() {
        Dataset data = dataset(RandomInstances.of(Kind.BINARY, 50, 1));
        assertThat(Split.shuffled(50, 5, 1))
                .map(fold ->
                        SelectOptions.scoreAll(data.rows(fold.train()), options("scorer=random"), Job.silent())[0][0])
                .doesNotHaveDuplicates();
    }

    @Test
    void enronsTopTensAreWekas() {
        Dataset enron =
                DataFiles.read(List.of(PublicData.path("flat/enron/enron.arff")), Options.DEFAULTS, Job.silent());
        SelectionReport report = SelectionReport.of(enron, options("k=10"), Job.silent());
        assertThat(report.global())
                .map(SelectionReport.Scored::feature)
                .containsExactly("prices california price power utilities generators plants federal electricity davis"
                        .split(" "));
        assertThat(report.labels()
                        .get(enron.hierarchy().names().indexOf("B.B2"))
                        .features())
                .map(SelectionReport.Scored::feature)
                .containsExactly("subject enron kean pmto steven forwarded na 2001 cc amto".split(" "));
    }
}
