"""Reading terms and verdicts from TBX, from glossaries and from edited exports."""
