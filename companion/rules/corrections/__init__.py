"""The table overruling the app."""
