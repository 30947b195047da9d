"""Journeys: who goes where, where they stop, and how likely they are to be noticed."""
