"""Disarms what students wrote or displayed, even for a viewer that trusts the notebook."""
