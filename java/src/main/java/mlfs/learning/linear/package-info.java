/** Linear models and their solver. Internal. */
package mlfs.learning.linear;
