/** Features as the complete numeric columns that a linear model is fitted on, whatever their units. Internal. */
package mlfs.data.encoding;
