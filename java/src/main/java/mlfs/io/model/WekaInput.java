package mlfs.io.model;

import java.io.IOException;
import java.io.InputStream;
import java.io.InvalidClassException;
import java.io.ObjectInputFilter;
import java.io.ObjectInputStream;
import java.io.ObjectStreamClass;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import mlfs.common.Version;
import mlfs.learning.weka.WekaModel;
import weka.classifiers.Classifier;
import weka.core.Instances;
import weka.core.WekaPackageClassLoaderManager;

/** Reads what {@link WekaOutput} wrote. Without trust, a class outside {@link AllowedClasses} is never even loaded. */
final class WekaInput extends ObjectInputStream {
    /** A tree takes two for each of its levels. */
    private static final int DEEPEST = 20_000;

    private final String entry;
    private final boolean trust;
    private final Set<ClassLoader> loaders = new LinkedHashSet<>();

    /** Every stored element takes a byte or more, and a hash table has a few slots for each of its longer entries. */
    private long elementsLeft;

    private WekaInput(InputStream in, String entry, long size, boolean trust) throws IOException {
        super(in);
        this.entry = entry;
        this.trust = trust;
        elementsLeft = 2 * size;
        setObjectInputFilter(this::checkSize);
        enableResolveObject(!trust);
    }

    static WekaModel read(ArchiveReader archive, String entry, boolean trust) throws IOException {
        try (InputStream in = archive.open(entry)) {
            WekaInput objects = new WekaInput(in, entry, archive.size(entry), trust);
            if (objects.readObject() instanceof Classifier classifier
                    && objects.readObject() instanceof Instances header) {
                return new WekaModel(classifier, header);
            }
            throw Refusal.damaged(entry + " does not hold a Weka classifier and its header");
        } catch (ClassNotFoundException e) {
            throw new Refusal("its learner needs the class " + e.getMessage()
                    + ". Install the Weka package that has it, or put its jar on the class path.");
        } catch (InvalidClassException e) {
            if (e.getCause() instanceof Refusal refusal) {
                throw refusal;
            }
            throw new Refusal(entry + " does not fit the classes here, which are of Weka " + Version.weka() + " ("
                    + e.getMessage() + "). Open it with the versions in its manifest, or train the model again.");
        }
    }

    @Override
    protected Class<?> resolveClass(ObjectStreamClass described) throws ClassNotFoundException {
        String name = described.getName();
        // The check must come first: Weka's lookup runs a class's static initialiser even when asked not to.
        if (!trust && !AllowedClasses.contains(name)) {
            throw needsTrust("the class " + name);
        }
        Class<?> found = find(name);
        if (found.getClassLoader() != null) {
            loaders.add(found.getClassLoader());
        }
        return found;
    }

    /** A package's classifier is made of classes in that package's lib folder, which only its own loader sees. */
    private Class<?> find(String name) throws ClassNotFoundException {
        for (ClassLoader loader : loaders) {
            try {
                return Class.forName(name, false, loader);
            } catch (ClassNotFoundException e) {
                continue;
            }
        }
        return WekaPackageClassLoaderManager.forName(name, false);
    }

    @Override
    protected Class<?> resolveProxyClass(String[] interfaces) throws IOException, ClassNotFoundException {
        if (!trust) {
            throw needsTrust("a proxy for " + String.join(", ", interfaces));
        }
        return super.resolveProxyClass(interfaces);
    }

    /** The allowed learners nest no collections, and hashing nested ones can take for ever. */
    @Override
    protected Object resolveObject(Object object) {
        Stream<?> members = Stream.empty();
        if (object instanceof Collection<?> collection && !(object instanceof Instances)) {
            members = collection.stream();
        } else if (object instanceof Map<?, ?> map) {
            members = Stream.concat(map.keySet().stream(), map.values().stream());
        }
        if (members.anyMatch(member -> member instanceof Collection || member instanceof Map)) {
            throw needsTrust("nested collections");
        }
        return object;
    }

    private ObjectInputFilter.Status checkSize(ObjectInputFilter.FilterInfo info) {
        elementsLeft -= Math.max(0, info.arrayLength());
        Refusal.unless(trust || elementsLeft >= 0, entry + " declares arrays that are longer than itself");
        Refusal.unless(info.depth() <= DEEPEST, entry + " nests objects more than " + DEEPEST + " deep");
        return ObjectInputFilter.Status.ALLOWED;
    }

    private Refusal needsTrust(String what) {
        return new Refusal(entry + " holds " + what + ", which is not part of the named learners, and opening it could"
                + " run any code. If you trust the file's author, add --trust (in Python, trust=True).");
    }
}
