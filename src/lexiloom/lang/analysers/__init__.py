"""Finding the words of languages that need a library for it. `Language.analyser` names each."""
