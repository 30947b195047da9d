"""The Textual parts that the GM's screen and the players' share. They know nothing of a campaign."""
