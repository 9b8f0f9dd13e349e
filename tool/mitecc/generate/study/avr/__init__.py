"""The AVR kernels that the ASIP paper compares. study/prime/field.h has their contracts."""
