"""What all methods share on the way from text to candidate tuples: seeds, reading, entities and types."""
