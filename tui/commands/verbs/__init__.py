"""Every verb. `VERBS`, in `declare.py`, imports a module here when one of its verbs is wanted."""
