/** The entries of the result list, and their texts. Internal. */
package mlfs.explorer.result;
