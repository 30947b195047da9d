"""The command line: its grammar, and one declaration for each verb."""
