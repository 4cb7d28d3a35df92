"""Prints the listing of Python files, as run/syntax/listing.h has it."""
import sys

sys.exit("this parser is not written yet")
