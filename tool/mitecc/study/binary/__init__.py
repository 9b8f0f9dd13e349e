"""Shi and Yan's methods for binary curves, whose C and assembly are in study/binary."""
