"""Noircana, by Porky: signatures, lineages and the histories of materials."""
