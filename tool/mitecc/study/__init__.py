"""Builds and measures the papers' methods, and the library on the same work."""
