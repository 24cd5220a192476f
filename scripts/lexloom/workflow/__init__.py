"""Settings, steps, the cache and publishing, for any branch."""
