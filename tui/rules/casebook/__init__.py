"""What the party has learnt of signatures, and keeping that true as the campaign changes."""
