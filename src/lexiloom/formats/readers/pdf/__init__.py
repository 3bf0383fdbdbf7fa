"""PDF: from drawn characters to lines, then to paragraphs."""
