"""Measures every design for one task, and chooses among them."""
