"""The project folder, and what can be done with one."""
