"""What the pages share: scenario, views, stage, routes and command line."""
