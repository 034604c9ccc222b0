package mlfs.options;

import static mlfs.RandomInstances.given;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import mlfs.common.Options;
import mlfs.io.model.ModelFile;
import mlfs.learning.Model;
import mlfs.learning.Recipe;
import mlfs.learning.tuning.TuningGoal;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RecipesTest {
    private static String kind(Options options) {
        Recipe recipe = Recipes.of(options);
        return recipe instanceof Recipe.Tuned tuned
                ? tuned.size() + " " + tuned.learners()
                : recipe.getClass().getSimpleName();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            seed=1 | Free[] [] | Plain
            auto | Free[] [] | Free[] []
            scope=local;method=lcn;decide=top:2 | Free[] [] | Plain
            k=5 | Fixed[k=5] [] | Plain
            scorer=infogain | Fixed[k=10%] [] | Plain
            scope=global | Fixed[k=10%] [] | Plain
            auto;k=10% | AtMost[k=10%] [] | AtMost[k=10%] []
            auto;scorer=pmu | AtMost[k=null] [] | AtMost[k=null] []
            auto;learner=j48 | AtMost[k=null] [j48] | AtMost[k=null] [j48]
            budget=7;learner=logistic | Budget[perLabel=7, each=false] [] | Budget[perLabel=7, each=false] []
            learner=logistic | Plain | Plain
            balanced | Plain | Plain
            method=chain | Plain | Plain
            method=mlknn | Joint | Joint
            """)
    void aModelTunesItselfUnlessALearnerIsNamed(String settings, String trained, String compared) {
        Options options = given(settings.split(";"));

        assertThat(kind(options)).isEqualTo(trained);
        assertThat(kind(Recipes.plainUnlessAsked(options))).isEqualTo(compared);
    }

    @Test
    void onlyAModelThatTunesItselfHasAGoal() {
        assertThat(((Recipe.Tuned) Recipes.of(given("optimize=macro_f1"))).goal())
                .isEqualTo(TuningGoal.MACRO_F1);
        assertThatThrownBy(() -> Recipes.of(given("optimize=macro_f1", "learner=j48")))
                .hasMessageContaining("--auto");
    }

    @ParameterizedTest
    @CsvSource({
        "format-2/lcn, Plain",
        "format-1/logistic, Plain",
        "format-2/mlknn, Joint",
        "format-2/text-auto, AtMost[k=12] []"
    })
    void anOldFilesOptionsStillAskForItsKindOfModel(String name, String kind) {
        Model model = ModelFile.load(Path.of("java/src/test/resources/mlfs/io/model/" + name + ".mlfs"), false);

        assertThat(kind(StoredOptions.all(model))).isEqualTo(kind);
    }
}
