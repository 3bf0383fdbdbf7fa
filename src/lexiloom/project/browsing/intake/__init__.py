"""From dropped files to a project: what they hold, what a person settles about them, and the build."""
