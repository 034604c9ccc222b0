/** What the Python package calls: whole arrays for cells, JSON for everything else. Internal. */
package mlfs.bridge;
