"""Character sheets and conflicts."""
