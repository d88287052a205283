"""The one way out. A view copies, field by field, only what its viewer may see; templates get nothing else."""
