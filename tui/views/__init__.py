"""What is derived for display: rows, explanations, pictures and the players' view."""
