"""Keyword search over the text files in corpus/."""

import math
import re
from collections import Counter
from pathlib import Path

# One sentence a line.
SOURCES = {
    file.stem: file.read_text(encoding="utf-8").splitlines()
    for file in sorted(Path(__file__).with_name("corpus").glob("*.txt"))
}
STOP_WORDS = {"a", "an", "and", "by", "do", "for", "how", "in", "is", "it", "of", "on", "the", "to", "we", "what"}


def terms(text: str) -> set[str]:
    return set(re.findall(r"[a-z]+", text.lower())) - STOP_WORDS


SENTENCES_WITH = Counter(term for lines in SOURCES.values() for line in lines for term in terms(line))


def relevance(question: str, sentence: str) -> float:
    """Shared words count, and rare ones count more."""
    return math.fsum(1 / SENTENCES_WITH[term] for term in terms(question) & terms(sentence))


def best_sentence(question: str, source: str) -> str | None:
    best = max(SOURCES[source], key=lambda sentence: relevance(question, sentence))
    return best if relevance(question, best) else None


def word_count(source: str) -> int:
    return sum(len(sentence.split()) for sentence in SOURCES[source])
