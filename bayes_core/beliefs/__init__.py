"""One file for each kind of belief."""
