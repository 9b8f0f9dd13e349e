"""Variable-time point multiplications for the C54x, in four systems of coordinates."""
