"""What people decide about terms: the store, the termbase as they have shaped it, and importing."""
