package mlfs.io.model;

import static mlfs.io.model.DamagedFileTest.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.FutureTask;
import mlfs.learning.Model;
import mlfs.options.LearnOptions;
import mlfs.options.StoredOptions;
import org.junit.jupiter.api.Test;
import weka.classifiers.meta.AdaBoostM1;
import weka.classifiers.rules.ZeroR;
import weka.core.SerializedObject;

class TrustTest {
    private static final Set<String> INITIALISED = ConcurrentHashMap.newKeySet();
    private static final byte[] TREE = Models.file("learner=j48");
    private static final String NODE = "nodes/0.model";

    /** Only there to be serialised, so that its name can be overwritten with one of the same length. */
    public static class Stand extends ZeroR {
        private static final long serialVersionUID = 1L;
    }

    /** Notes that its static initialiser has run. */
    public static class Noisy extends ZeroR {
        private static final long serialVersionUID = 1L;

        static {
            INITIALISED.add("stream");
        }
    }

    /** The same, for the options. */
    public static class NamedByOption extends ZeroR {
        private static final long serialVersionUID = 1L;

        static {
            INITIALISED.add("option");
        }
    }

    private static byte[] naming(String simpleName) throws IOException {
        String stream = new String(Models.serialised(new Stand()), StandardCharsets.ISO_8859_1);
        return Models.with(
                TREE, NODE, stream.replace("$Stand", "$" + simpleName).getBytes(StandardCharsets.ISO_8859_1));
    }

    @Test
    void aClassOutsideTheListIsNotEvenInitialised() throws IOException {
        byte[] file = naming("Noisy");

        assertRefused(file, "TrustTest$Noisy", "--trust", "trust=True");
        assertRefused(Models.edited(file, Archive.MANIFEST, manifest -> manifest.put("trust", true)), "--trust");
        assertThat(INITIALISED).doesNotContain("stream");

        // With trust it is, which shows that the check above can fail. This stream then lacks its header.
        assertThatThrownBy(() -> ModelFile.fromBytes(file, true)).hasMessageContaining("damaged");
        assertThat(INITIALISED).contains("stream");
    }

    @Test
    void theStoredLearnerAndScorerStayText() throws IOException {
        String name = TrustTest.class.getName() + "$NamedByOption";
        byte[] file = Models.edited(TREE, Archive.MANIFEST, manifest -> {
            manifest.withObject("/options").putArray("learner").add(name);
            manifest.withObject("/options").putArray("scorer").add(name);
        });

        Model model = ModelFile.fromBytes(file, false);
        Models.confidences(model, Models.DATA);
        ModelFile.toBytes(model);

        assertThat(StoredOptions.of(model).texts(LearnOptions.LEARNER)).containsExactly(name);
        assertThat(INITIALISED).doesNotContain("option");
    }

    @Test
    void anotherLearnerOpensOnlyWithTrust() {
        Model forest = Models.train(Models.DATA, "learner=weka.classifiers.trees.RandomForest -I 3");
        byte[] file = ModelFile.toBytes(forest);

        assertRefused(file, "weka.classifiers.trees.RandomForest", "--trust");
        assertThat(Models.confidences(ModelFile.fromBytes(file, true), Models.DATA))
                .isDeepEqualTo(Models.confidences(forest, Models.DATA));
    }

    @Test
    void anOutsiderInsideAnAllowedLearnerNeedsTrustToo() {
        assertRefused(
                Models.file("learner=weka.classifiers.meta.AdaBoostM1 -W weka.classifiers.trees.REPTree"), "REPTree");
    }

    @Test
    void aTrustedClassThatIsAbsentIsNamed() throws IOException {
        byte[] file = naming("Other");

        assertThatThrownBy(() -> ModelFile.fromBytes(file, true)).hasMessageContainingAll("$Other", "class path");
    }

    @Test
    void nestedStreamsAndCollectionsAreRefused() throws Exception {
        Object lists = new ArrayList<>(List.of(new ArrayList<>()));

        assertRefused(Models.with(TREE, NODE, Models.serialised(new SerializedObject(1))), "SerializedObject");
        assertRefused(Models.with(TREE, NODE, Models.serialised(lists)), "nested collections");
        assertRefused(Models.with(TREE, NODE, Models.serialised(1)), "does not hold a Weka classifier");
    }

    @Test
    void anArrayLongerThanItsEntryIsNotAllocated() throws IOException {
        byte[] stream = Models.serialised(new double[0]);
        ByteBuffer.wrap(stream).putInt(stream.length - Integer.BYTES, 2_000_000_000);

        assertRefused(Models.with(TREE, NODE, stream), "arrays that are longer than itself");
    }

    @Test
    void endlessNestingIsRefused() throws Exception {
        AdaBoostM1 nested = null;
        for (int depth = 0; depth < 20_001; depth++) {
            AdaBoostM1 outer = new AdaBoostM1();
            outer.setClassifier(nested);
            nested = outer;
        }
        Object root = nested;
        FutureTask<byte[]> stream = new FutureTask<>(() -> Models.serialised(root));
        new Thread(null, stream, "deep", 256 << 20).start();

        assertRefused(Models.with(TREE, NODE, stream.get()), "more than 20000 deep");
    }
}
