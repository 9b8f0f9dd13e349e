"""Runs and checks the methods of the C54x paper."""
