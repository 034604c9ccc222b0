package mlfs.io.labels;

import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import mlfs.common.InputException;
import mlfs.data.Hierarchy;
import mlfs.io.source.InputLimit;
import mlfs.io.source.TextFile;
import mlfs.io.source.Wording;

/** MULAN's XML list of labels, nested for a hierarchy. */
public final class LabelsXml {
    /** Nesting gives a label one parent. This processing instruction, which MULAN skips, gives it another. */
    private static final String FURTHER_PARENT = "also-under";

    private static final String PART_OF_DATASET =
            "(?i)[-_. ](train(ing)?|test(ing)?|valid(ation)?|trainvalid|val|dev|tra|tst|sparse|dense)\\d*$";

    private final Path file;
    private final Set<String> names = new LinkedHashSet<>();
    private final Map<String, List<String>> parents = new HashMap<>();
    private final Deque<String> open = new ArrayDeque<>();
    private long bytesInEvent;

    private LabelsXml(Path file) {
        this.file = file;
    }

    /** The dataset of which a file is a part: enron for enron-train. */
    public static String wholeName(String stem) {
        return stem.replaceFirst(PART_OF_DATASET, "");
    }

    /** For enron-train.arff: enron-train.xml, else enron.xml, else labels.xml. */
    static Optional<Path> beside(Path data) {
        String stem = TextFile.stem(data);
        return Stream.of(stem, wholeName(stem), wholeName(wholeName(stem)), "labels")
                .flatMap(
                        name -> Stream.of(".xml", ".XML", ".xml.gz", ".xml.bz2").map(ending -> name + ending))
                .map(data::resolveSibling)
                .filter(Files::isRegularFile)
                .findFirst();
    }

    /** The labels in the XML's order. */
    public static Hierarchy read(Path file) {
        XMLInputFactory factory = XMLInputFactory.newDefaultFactory();
        factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
        try (InputStream bytes = TextFile.open(file, null)) {
            LabelsXml labels = new LabelsXml(file);
            return labels.read(factory.createXMLStreamReader(labels.bounded(bytes)));
        } catch (XMLStreamException | IOException e) {
            String line = e instanceof XMLStreamException xml && xml.getLocation() != null
                    ? ", line " + Math.max(1, xml.getLocation().getLineNumber())
                    : "";
            String cause = String.valueOf(e.getMessage()).replaceFirst("(?s).*Message: ", "");
            throw new InputException(file + line + ": broken XML. " + cause + " Correct the file.", e);
        }
    }

    /** The parser holds a whole tag or comment, so its length is checked on what the parser is fed. */
    private InputStream bounded(InputStream bytes) {
        return new FilterInputStream(bytes) {
            @Override
            public int read(byte[] into, int offset, int length) throws IOException {
                int count = in.read(into, offset, length);
                bytesInEvent += count;
                InputLimit.LINE_LENGTH.check(bytesInEvent, file);
                return count;
            }
        };
    }

    private Hierarchy read(XMLStreamReader xml) throws XMLStreamException {
        boolean inRoot = false;
        while (xml.hasNext()) {
            int event = xml.next();
            bytesInEvent = 0;
            if (event == XMLStreamConstants.DTD) {
                throw error(xml, "a DOCTYPE is not read, for safety. Remove it.");
            } else if (event == XMLStreamConstants.START_ELEMENT) {
                String expected = inRoot ? "label" : "labels";
                if (!xml.getLocalName().equalsIgnoreCase(expected)) {
                    throw error(
                            xml,
                            "expected <" + expected + ">, but found <" + xml.getLocalName()
                                    + ">. MULAN's form is <labels><label name=\"a\"/></labels>.");
                }
                if (inRoot) {
                    label(xml);
                }
                inRoot = true;
            } else if (event == XMLStreamConstants.END_ELEMENT) {
                open.poll();
            } else if (event == XMLStreamConstants.PROCESSING_INSTRUCTION
                    && xml.getPITarget().equals(FURTHER_PARENT)) {
                furtherParent(xml);
            }
        }
        if (names.isEmpty()) {
            throw new InputException(file + " declares no labels. Add a <label name=\"...\"/> for each.");
        }
        return Hierarchies.checked(file, List.copyOf(names), parents);
    }

    private void label(XMLStreamReader xml) {
        String name = xml.getAttributeValue(null, "name");
        if (name == null) {
            throw error(xml, "this <label> has no name. Write <label name=\"...\">.");
        }
        if (!names.add(name)) {
            throw error(xml, "the label " + Wording.quoted(name) + " is declared twice. Keep one.");
        }
        InputLimit.LABELS.check(names.size(), file);
        InputLimit.DEPTH.check(open.size() + 1L, file);
        if (!open.isEmpty()) {
            parents.computeIfAbsent(name, key -> new ArrayList<>()).add(open.peek());
        }
        open.push(name);
    }

    private void furtherParent(XMLStreamReader xml) {
        String encoded = String.valueOf(xml.getPIData()).strip();
        if (open.isEmpty() || !encoded.replaceAll("%\\p{XDigit}{2}", "").matches("[^%]*")) {
            throw error(xml, "<?" + FURTHER_PARENT + "?> belongs inside a label and holds a percent-encoded name.");
        }
        parents.computeIfAbsent(open.peek(), key -> new ArrayList<>())
                .add(URLDecoder.decode(encoded, StandardCharsets.UTF_8));
    }

    private InputException error(XMLStreamReader xml, String fault) {
        return new InputException(file + ", line " + xml.getLocation().getLineNumber() + ": " + fault);
    }
}
