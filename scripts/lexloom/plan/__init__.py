"""From settings to the steps that a run needs."""
