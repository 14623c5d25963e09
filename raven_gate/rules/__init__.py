"""(Report, state, Source results) to findings. Pure."""
