"""Sets of priors. In natural coordinates the data move every member by the same vector."""
