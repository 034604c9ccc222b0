package mlfs.io.model;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import java.util.zip.ZipOutputStream;
import mlfs.MixedData;
import mlfs.common.Job;
import mlfs.common.Option;
import mlfs.common.Options;
import mlfs.data.Dataset;
import mlfs.io.ReadOptions;
import mlfs.learning.Model;
import mlfs.options.LearnOptions;
import mlfs.options.Recipes;
import mlfs.options.SelectOptions;

/** Trains small models, and takes their files apart. */
final class Models {
    static final Dataset DATA = MixedData.of(MixedData.Kind.MISSING, 80, 1);

    private Models() {}

    /** Trains with k = 5 and options written as {@code name=value;name=value}. */
    static Model train(Dataset data, String options) {
        Map<String, List<String>> texts = new LinkedHashMap<>(Map.of("k", List.of("5")));
        for (String pair : options.split(";")) {
            texts.put(pair.split("=")[0], List.of(pair.split("=")[1].split("\\|")));
        }
        List<Option<?>> known = Stream.of(
                        ReadOptions.ALL,
                        SelectOptions.ALL,
                        LearnOptions.ALL,
                        List.<Option<?>>of(Options.SEED, Job.THREADS))
                .flatMap(List::stream)
                .toList();
        Options parsed = Recipes.plainUnlessAsked(Options.parse(texts, known));
        return Recipes.trainer(parsed).train(data, new Job(parsed, new Job.Listener() {}));
    }

    static byte[] file(String options) {
        return ModelFile.toBytes(train(DATA, options));
    }

    static double[][] confidences(Model model, Dataset rows) {
        return model.predict(rows, Job.silent()).confidences();
    }

    static Map<String, byte[]> entries(byte[] file) throws IOException {
        Map<String, byte[]> entries = new LinkedHashMap<>();
        try (ZipInputStream zip = new ZipInputStream(new ByteArrayInputStream(file))) {
            for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
                entries.put(entry.getName(), zip.readAllBytes());
            }
        }
        return entries;
    }

    /** A zip of exactly these entries. */
    static byte[] zip(Map<String, byte[]> entries) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
            for (Map.Entry<String, byte[]> entry : entries.entrySet()) {
                zip.putNextEntry(new ZipEntry(entry.getKey()));
                zip.write(entry.getValue());
            }
        }
        return bytes.toByteArray();
    }

    /** The file with one entry replaced and its checksums put right, so that only the deeper checks can refuse it. */
    static byte[] with(byte[] file, String name, byte[] content) throws IOException {
        Map<String, byte[]> entries = entries(file);
        entries.put(name, content);
        entries.remove(Archive.CHECKSUMS);
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        ArchiveWriter archive = new ArchiveWriter(bytes);
        for (Map.Entry<String, byte[]> entry : entries.entrySet()) {
            archive.entry(entry.getKey(), out -> out.write(entry.getValue()));
        }
        archive.finish();
        return bytes.toByteArray();
    }

    static byte[] edited(byte[] file, String name, Consumer<ObjectNode> edit) throws IOException {
        ObjectNode json = (ObjectNode) Archive.JSON.readTree(entries(file).get(name));
        edit.accept(json);
        return with(file, name, Archive.JSON.writeValueAsBytes(json));
    }

    static byte[] serialised(Object object) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
            out.writeObject(object);
        }
        return bytes.toByteArray();
    }
}
