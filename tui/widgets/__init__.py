"""The Textual parts that both screens share. They know nothing of a campaign."""
