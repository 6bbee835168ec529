"""The controls that every page shares."""
