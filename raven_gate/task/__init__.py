"""A Task's history: the sidecar codec and its transitions. Pure."""
