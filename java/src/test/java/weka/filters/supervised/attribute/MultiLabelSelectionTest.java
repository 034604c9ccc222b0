package weka.filters.supervised.attribute;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.beans.Introspector;
import java.beans.PropertyDescriptor;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import mlfs.PublicData;
import mlfs.common.InputException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import weka.attributeSelection.InfoGainAttributeEval;
import weka.classifiers.bayes.NaiveBayes;
import weka.classifiers.meta.FilteredClassifier;
import weka.core.Attribute;
import weka.core.CheckOptionHandler;
import weka.core.DenseInstance;
import weka.core.Instances;
import weka.core.SparseInstance;
import weka.core.Utils;
import weka.filters.Filter;

class MultiLabelSelectionTest {
    /** Only x tells a, and only y tells b. */
    private static final String ROWS = """
            @attribute id string
            @attribute noise {0,1}
            @attribute x {0,1}
            @attribute flat numeric
            @attribute y {0,1}
            @attribute a {0,1}
            @attribute b {0,1}
            @data
            one,1,0,7,0,0,0
            two,0,0,7,1,0,1,{2}
            three,0,1,7,0,1,0
            {0 four,1 1,2 1,3 7,4 1,5 1,6 1}
            """;

    private static Instances data(String relation) throws Exception {
        return new Instances(new StringReader("@relation '" + relation + "'\n" + ROWS));
    }

    private static MultiLabelSelection filter(String options) throws Exception {
        MultiLabelSelection filter = new MultiLabelSelection();
        filter.setOptions(Utils.splitOptions(options));
        return filter;
    }

    private static Instances apply(Instances data, Filter filter) throws Exception {
        filter.setInputFormat(data);
        return Filter.useFilter(data, filter);
    }

    private static List<String> names(Instances data) {
        return IntStream.range(0, data.numAttributes())
                .mapToObj(index -> data.attribute(index).name())
                .toList();
    }

    @Test
    void keepsLabelsStringsWeightsAndSparseness() throws Exception {
        Instances kept = apply(data("d: -C -2"), filter("-k 2"));

        assertThat(names(kept)).containsExactly("id", "x", "y", "a", "b");
        assertThat(kept.stream().map(Object::toString))
                .containsExactly("one,0,0,0,0", "two,0,1,0,1,{2}", "three,1,0,1,0", "{0 four,1 1,2 1,3 1,4 1}");
        assertThat(kept.get(3)).isInstanceOf(SparseInstance.class);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "d: -C -2 -split-number 3 | -k 2 | d: -C -2 -split-number 3",
                "d: -C 5 -split-number 3 | -k 2 -labels a,b | d: -C -2 -split-number 3",
                "d: -C 5 | -k 1 -labels noise,a | d:",
            })
    void keepsMekasHeaderTrue(String relation, String options, String expected) throws Exception {
        assertThat(apply(data(relation), filter(options)).relationName()).isEqualTo(expected);
    }

    @Test
    void labelsThatComeFirstStayFirst() throws Exception {
        Instances data = data("d: -C 2");
        data.deleteStringAttributes();

        Instances kept = apply(data, filter("-k 1"));

        assertThat(names(kept)).containsExactly("noise", "x", "a");
        assertThat(kept.relationName()).isEqualTo("d: -C 2");
    }

    @Test
    void outsideAClassifierTheClassAttributePlaysNoPart() throws Exception {
        for (int classIndex = 0; classIndex < 7; classIndex++) {
            Instances data = data("d: -C -2");
            data.setClassIndex(classIndex);
            assertThat(names(apply(data, filter("-k 2")))).containsExactly("id", "x", "y", "a", "b");
        }
    }

    @Test
    void insideAClassifierTheOtherLabelsAreNoFeatures() throws Exception {
        Instances data = data("d: -C -2");
        data.deleteStringAttributes();
        // Only the other label tells the class.
        data.forEach(row -> row.setValue(4, row.value(5)));
        data.forEach(row -> row.setValue(3, 0));
        data.setClassIndex(5);
        FilteredClassifier classifier = new FilteredClassifier();
        classifier.setFilter(filter("-k 2"));
        classifier.setClassifier(new NaiveBayes());
        classifier.buildClassifier(data);

        assertThat(names(classifier.getFilter().getOutputFormat()))
                .hasSize(3)
                .contains("b")
                .doesNotContain("a");
        double[] known = classifier.distributionForInstance(data.get(0));
        data.get(0).setValue(4, 1);
        assertThat(classifier.distributionForInstance(data.get(0))).isEqualTo(known);
    }

    @Test
    void aSecondBatchKeepsTheFirstOnesFeaturesAlsoInACopy() throws Exception {
        Filter filter = filter("-k 2");
        apply(data("d: -C -2"), filter);
        Instances later = data("d: -C -2");
        later.forEach(row -> row.setValue(5, row.value(1)));
        later.forEach(row -> row.setMissing(6));

        Filter copy = Filter.makeCopy(filter);
        assertThat(names(Filter.useFilter(later, filter))).containsExactly("id", "x", "y", "a", "b");
        assertThat(copy.input(later.get(2))).isTrue();
        assertThat(copy.output()).hasToString("three,1,0,0,?");
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3})
    void agreesWithWekasInformationGain(int seed) throws Exception {
        Random random = new Random(seed);
        ArrayList<Attribute> attributes = new ArrayList<>();
        IntStream.range(0, 23).forEach(index -> attributes.add(new Attribute("c" + index, List.of("0", "1"))));
        Instances data = new Instances("random: -C 3", attributes, 0);
        for (int row = 0; row < 200; row++) {
            data.add(new DenseInstance(1, random.ints(23, 0, 2).asDoubleStream().toArray()));
        }
        double[] best = new double[23];
        for (int label = 0; label < 3; label++) {
            data.setClassIndex(label);
            InfoGainAttributeEval weka = new InfoGainAttributeEval();
            weka.buildEvaluator(data);
            for (int feature = 3; feature < 23; feature++) {
                best[feature] = Math.max(best[feature], weka.evaluateAttribute(feature));
            }
        }
        List<String> expected = IntStream.range(3, 23)
                .boxed()
                .sorted(Comparator.comparingDouble(feature -> -best[feature]))
                .limit(5)
                .sorted()
                .map(feature -> "c" + feature)
                .toList();

        assertThat(names(apply(data, filter("-k 25% -aggregation max"))).subList(3, 8))
                .isEqualTo(expected);
    }

    @Test
    void findsThePapersTopTenOfEnron() throws Exception {
        Path arff = PublicData.path("flat/enron/enron.arff");
        MultiLabelSelection filter = filter("-k 10");
        filter.setLabels(arff.resolveSibling("enron.xml").toString());

        List<String> kept = names(apply(new Instances(new StringReader(Files.readString(arff))), filter));

        assertThat(kept).hasSize(63);
        assertThat(kept.subList(0, 10))
                .containsExactlyInAnyOrder(
                        "prices california price power utilities generators plants federal electricity davis"
                                .split(" "));
    }

    @Test
    void filtersTwoFilesFromWekasCommandLine(@TempDir Path folder) throws Exception {
        Path in = Files.writeString(folder.resolve("in.arff"), data("d").toString());
        Path xml = Files.writeString(folder.resolve("d.xml"), "<labels><label name='b'/><label name='a'/></labels>");
        Path first = folder.resolve("first.arff");
        Path second = folder.resolve("second.arff");

        Filter.batchFilterFile(new MultiLabelSelection(), new String[] {
            "-labels", "" + xml, "-k", "2", "-i", "" + in, "-o", "" + first, "-r", "" + in, "-s", "" + second
        });

        Instances read = new Instances(new StringReader(Files.readString(second)));
        assertThat(names(read)).containsExactly("id", "x", "y", "a", "b");
        assertThat(read).hasSize(4);
        assertThat(second).hasSameTextualContentAs(first);
    }

    @Test
    void optionsPassWekasOwnCheck() throws Exception {
        String options = "-labels -2 -k 5% -scorer \"weka.attributeSelection.ReliefFAttributeEval -K 3\""
                + " -aggregation round-robin -binarize -seed 7";
        CheckOptionHandler check = new CheckOptionHandler();
        check.setOptionHandler(new MultiLabelSelection());
        check.setUserOptions(Utils.splitOptions(options));
        check.setSilent(true);
        check.doTests();

        assertThat(check.getSuccess()).isTrue();
        assertThat(Utils.joinOptions(filter(options).getOptions())).isEqualTo(options);
        assertThat(Collections.list(new MultiLabelSelection().listOptions())
                        .get(0)
                        .description())
                .doesNotContain("beside");
    }

    @Test
    void everyPropertyHasHelpInWekasEditor() throws Exception {
        PropertyDescriptor[] properties = Introspector.getBeanInfo(
                        MultiLabelSelection.class, MultiLabelSelection.class.getSuperclass())
                .getPropertyDescriptors();
        List<String> helped = new ArrayList<>();
        for (PropertyDescriptor property : properties) {
            if (property.getWriteMethod() != null && !property.getName().equals("options")) {
                helped.add((String) MultiLabelSelection.class
                        .getMethod(property.getName() + "TipText")
                        .invoke(new MultiLabelSelection()));
            }
        }
        assertThat(helped).hasSize(6).doesNotHaveDuplicates();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "-k 2 | does not say which attributes are labels",
                "-labels a,bb | Did you mean",
                "-labels flat | 'flat'",
                "-labels -2 -k 0 | Give a count",
                "-labels -2 -aggregation mode | Choose from mean",
            })
    void refusesWhatItCannotDo(String options, String message) {
        assertThatThrownBy(() -> apply(data("d"), filter(options)))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(message);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1})
    void refusesAFirstBatchWithNothingToLearn(int rows) {
        assertThatThrownBy(() -> apply(new Instances(data("d: -C -2"), 0, rows), filter("")))
                .hasMessageContaining("no feature can be scored");
    }
}
