/** Tags rows with a saved model, in plain Java types. It is part of the public interface. */
package mlfs.serving;
