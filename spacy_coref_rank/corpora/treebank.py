"""The Penn Treebank spellings in OntoNotes, which no raw text has."""

ESCAPES = {
    "-LRB-": "(",
    "-RRB-": ")",
    "-LSB-": "[",
    "-RSB-": "]",
    "-LCB-": "{",
    "-RCB-": "}",
    # How transcribed speech ends its sentences.
    "/.": ".",
    "/?": "?",
    "/-": "-",
}


def unescape(word: str) -> str:
    return ESCAPES.get(word.upper(), word)
