"""The TinyDB save: atomic file, lock, format, undo journal and checkpoints."""
