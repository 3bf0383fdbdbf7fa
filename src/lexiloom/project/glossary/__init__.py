"""The glossary for a document that is still to be translated."""
