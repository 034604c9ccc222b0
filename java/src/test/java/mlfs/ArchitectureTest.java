package mlfs;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noFields;
import static com.tngtech.archunit.library.GeneralCodingRules.ACCESS_STANDARD_STREAMS;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
import java.util.stream.Stream;
import mlfs.common.Option;
import mlfs.common.Options;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    private static final List<String> LAYERS =
            List.of("common", "data", "selection", "learning", "io", "options", "evaluation");
    private static final List<String> FRONT_ENDS = List.of("cli", "bridge", "mulan", "serving", "explorer");
    private static final JavaClasses CLASSES = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .importPackages("mlfs");

    private static String[] packages(Stream<String> names) {
        return names.map(name -> "mlfs." + name + "..").toArray(String[]::new);
    }

    @Test
    void aLayerUsesOnlyThoseBelowIt() {
        for (int layer = 0; layer < LAYERS.size(); layer++) {
            noClasses()
                    .that()
                    .resideInAPackage("mlfs." + LAYERS.get(layer) + "..")
                    .should()
                    .dependOnClassesThat()
                    .resideInAnyPackage(packages(Stream.concat(LAYERS.stream().skip(layer + 1), FRONT_ENDS.stream())))
                    .check(CLASSES);
        }
    }

    @Test
    void selectionAndLearningSeeNoOptions() {
        noClasses()
                .that()
                .resideInAnyPackage("mlfs.selection..", "mlfs.learning..")
                .should()
                .dependOnClassesThat()
                .belongToAnyOf(Options.class)
                .check(CLASSES);
        noFields()
                .that()
                .areDeclaredInClassesThat()
                .resideInAnyPackage("mlfs.selection..", "mlfs.learning..")
                .should()
                .haveRawType(Option.class)
                .check(CLASSES);
    }

    @Test
    void noFrontEndUsesAnother() {
        for (String own : FRONT_ENDS) {
            noClasses()
                    .that()
                    .resideOutsideOfPackage("mlfs." + own + "..")
                    .should()
                    .dependOnClassesThat()
                    .resideInAPackage("mlfs." + own + "..")
                    .check(CLASSES);
        }
    }

    @Test
    void theCoreDoesNotPrint() {
        // The exception only holds back what Weka would print.
        noClasses()
                .that()
                .resideInAnyPackage(packages(LAYERS.stream()))
                .and()
                .doNotHaveSimpleName("WekaObjects")
                .should(ACCESS_STANDARD_STREAMS)
                .check(CLASSES);
    }
}
