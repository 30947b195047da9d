"""Rolling up casters, schools, sites, sources, relics, mysteries and whole regions."""
