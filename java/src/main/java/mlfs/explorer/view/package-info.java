/** The result list, the views of an entry, and what their buttons do. Internal. */
package mlfs.explorer.view;
