"""What `serve` and `discord` share: both seat people who cannot be trusted with the file."""
