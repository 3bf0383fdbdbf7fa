"""What is known about languages: sentences, tokens, tags and dictionary forms."""
