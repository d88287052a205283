"""Speed, size and memory, measured on real servers. docs/performance.md has the method."""
