"""Users' files, read and matched into a Dataset."""
