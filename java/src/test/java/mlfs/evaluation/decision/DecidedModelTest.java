package mlfs.evaluation.decision;

import static org.assertj.core.api.Assertions.assertThat;

import mlfs.RandomInstances;
import mlfs.common.Job;
import mlfs.common.Option;
import mlfs.common.Options;
import mlfs.data.Dataset;
import mlfs.data.Hierarchy;
import mlfs.io.model.ModelFile;
import mlfs.learning.Model;
import mlfs.learning.Predictions;
import mlfs.options.Recipes;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DecidedModelTest {
    private static Dataset rows(String method, int seed) {
        return RandomInstances.dataset(
                RandomInstances.of(RandomInstances.Kind.MISSING_LABELS, 300, seed),
                method.equals("lcn") ? RandomInstances.dag() : Hierarchy.flat(RandomInstances.LABELS));
    }

    private static DecidedModel decide(Model model, Option<LabelShare> option, String value, Dataset rows) {
        return DecidedModel.apply(model, Options.DEFAULTS.withText(option, value), rows, Job.silent());
    }

    /** The binomial tail, summed term by term. */
    private static boolean showsPrecision(DecidedModel.LabelEffect effect, double asked) {
        long predicted = effect.predicted();
        double tail = 0;
        double term = Math.pow(asked, predicted);
        for (long hits = predicted; hits >= Math.round(effect.precision() * predicted); hits--) {
            tail += term;
            term *= hits * (1 - asked) / ((predicted - hits + 1) * asked);
        }
        return tail <= 0.05;
    }

    @ParameterizedTest
    @CsvSource({"br,k=2", "br,auto", "lcn,k=2", "chain,k=2"})
    void noOtherThresholdHoldsThePrecisionWithMoreRecall(String method, String setting) {
        Model trained = Recipes.trainer(RandomInstances.options("method=" + method, setting))
                .train(rows(method, 1), Job.silent());
        Dataset validation = rows(method, 2);
        DecidedModel held = decide(trained, DecideOptions.PRECISION, "0.85", validation);
        Model reopened = ModelFile.fromBytes(ModelFile.toBytes(held.model()), false);
        assertThat(held.labels()).filteredOn(DecidedModel.LabelEffect::held).hasSizeGreaterThan(1);
        for (int label = 0; label < 5; label++) {
            DecidedModel.LabelEffect own = held.labels().get(label);
            assertThat(own.held() ? showsPrecision(own, 0.85) : own.predicted() == 0)
                    .isTrue();
            for (int percent = 2; percent < 100; percent += 4) {
                DecidedModel.LabelEffect other = decide(
                                reopened, DecideOptions.THRESHOLD, own.label() + "=" + percent / 100.0, validation)
                        .labels()
                        .get(label);
                assertThat(showsPrecision(other, 0.85) && other.recall() > own.recall())
                        .isFalse();
            }
        }
    }

    @Test
    void aThresholdAppliesToTheCalibratedProbability() {
        Model trained = Recipes.trainer(RandomInstances.options("auto")).train(rows("br", 1), Job.silent());
        Predictions before = trained.stream(Job.silent()).withConfidences().apply(rows("br", 2));
        Predictions after =
                decide(trained, DecideOptions.THRESHOLD, "b=0.8", null).model().predict(rows("br", 2), Job.silent());
        for (int row = 0; row < after.rowCount(); row++) {
            assertThat(after.isPredicted(row, 1)).isEqualTo(before.scores(row)[1] >= 0.8);
            assertThat(after.score(row, 0)).isEqualTo(before.score(row, 0));
        }
    }
}
