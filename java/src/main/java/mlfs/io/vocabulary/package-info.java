/** Files that say what labels are called: tables and SKOS. Internal. */
package mlfs.io.vocabulary;
