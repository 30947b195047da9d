"""The map, drawn in text: what is on it, the part in view, and the picture."""
