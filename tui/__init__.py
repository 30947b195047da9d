"""Spellspoor: a game master's table for Broadcast Sorcery and Noircana."""
