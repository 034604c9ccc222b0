/** The options of selection and learning, what clashes among them, and the recipe that they make. Internal. */
package mlfs.options;
