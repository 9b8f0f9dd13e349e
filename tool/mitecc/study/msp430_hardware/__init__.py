"""The architectures of the `msp430-hardware` paper: software, a coprocessor, a drop-in module."""
