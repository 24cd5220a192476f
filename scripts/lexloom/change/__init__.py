"""The change branch: how words' meanings differ between two periods (Kaiser et al. 2021)."""
