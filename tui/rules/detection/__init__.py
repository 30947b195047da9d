"""Broadcast Sorcery, by Clint Staples: who senses what, at what chance, and when."""
