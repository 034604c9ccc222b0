/** Gives each column its role and assembles a dataset: to train on, or in the schema of a model. */
package mlfs.io.assembly;
