"""Reads RDF, for graphs that become datasets and for vocabularies of labels."""
