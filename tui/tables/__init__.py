"""The tables that `generate` rolls on: a text file for each, and how such text is read."""
