"""What one viewer is shown, as plain values with no layout."""
