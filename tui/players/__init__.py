"""All that the players' side runs. It sees published reveals, and never the campaign."""
