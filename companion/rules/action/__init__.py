"""The action phase: raids, marches and Consolidate Power."""
