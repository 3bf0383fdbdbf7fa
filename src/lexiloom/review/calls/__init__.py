"""What the page can ask for, in a class for each screen."""
