"""From evidence to weights, and how that is learnt."""
