"""The words for every event and objection. `views/reply.py` imports each module as needed."""
