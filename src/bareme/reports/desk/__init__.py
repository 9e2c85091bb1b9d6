"""What a marker is shown on the site."""
