"""Generators for the papers' methods. They run at build time, into the cache."""
