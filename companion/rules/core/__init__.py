"""What every rule is written with: the state, its steps, and the prompts and events that they give."""
