"""Turn text into the words that a search compares, in the same way for both databases."""

import re
import unicodedata

MAX_WORD_LENGTH = 40

_ACCENTS = re.compile("[\u0300-\u036f]")
_UNSPACED = "\u3040-\u30ff\u3400-\u9fff"  # Chinese and Japanese: each character counts as a word
_WORD = re.compile(f"[{_UNSPACED}]|[^\\W_{_UNSPACED}]+")


def words_of(text: str) -> list[str]:
    """Return the text's distinct words, without case, accents or a final s."""
    folded = _ACCENTS.sub("", unicodedata.normalize("NFKD", text).casefold())
    return list(dict.fromkeys(map(_stem, _WORD.findall(folded))))


def _stem(word: str) -> str:
    is_plural = len(word) > 3 and word.endswith("s") and not word.endswith("ss")
    return (word[:-1] if is_plural else word)[:MAX_WORD_LENGTH]
