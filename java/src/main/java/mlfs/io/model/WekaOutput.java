package mlfs.io.model;

import java.io.File;
import java.io.IOException;
import java.io.NotSerializableException;
import java.io.ObjectOutputStream;
import java.io.OutputStream;
import mlfs.learning.weka.WekaModel;
import weka.core.SerializedObject;

/** Writes a classifier and then its header, which is also what Weka's own model files hold. */
final class WekaOutput extends ObjectOutputStream {
    private static final File WORKING_FOLDER = new File(System.getProperty("user.dir"));

    private WekaOutput(OutputStream out) throws IOException {
        super(out);
        enableReplaceObject(true);
    }

    static void write(WekaModel model, OutputStream out) throws IOException {
        WekaOutput objects = new WekaOutput(out);
        // Predicting holds the same lock, and changes some classifiers.
        synchronized (model.classifier()) {
            try {
                objects.writeObject(model.classifier());
            } catch (NotSerializableException e) {
                throw new Refusal("its learner holds a " + e.getMessage()
                        + ", which Java cannot serialise. Choose another --learner.");
            }
            objects.writeObject(model.header());
        }
        objects.flush();
    }

    @Override
    protected Object replaceObject(Object object) {
        // LibSVM remembers the working folder as its default for an option.
        if (WORKING_FOLDER.equals(object)) {
            return new File(".");
        }
        // Weka wraps a nominal value of over 200 characters in a nested stream, but takes a plain string as well.
        if (object instanceof SerializedObject nested && nested.getObject() instanceof String value) {
            return value;
        }
        return object;
    }
}
