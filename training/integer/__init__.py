"""A model's integer twin: the same network in 8-bit arithmetic, which a CPU runs far faster."""
