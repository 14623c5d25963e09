"""What the authoring commands change in a report, and why. Pure."""
