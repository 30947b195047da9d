"""The two articles as pure functions on frozen records. No I/O; dice are passed in."""
