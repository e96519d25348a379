"""The handlers of the word count."""

import re
from collections import Counter
from pathlib import Path
from typing import Any

from latchwork import PermanentError, Worker

CORPUS = Path(__file__).parent.parent / "corpus"

worker = Worker()


@worker.handler
def read_document(item: str) -> dict[str, Any]:
    files = {file.stem: file for file in CORPUS.glob("*.txt")}
    if item not in files:
        raise PermanentError(f"there is no document named {item}")
    return {"_text": files[item].read_text(encoding="utf-8")}


@worker.handler
def count_words(state: dict[str, Any]) -> dict[str, Any]:
    """Counts only words of five letters or more, which leaves out most filler."""
    return {"counts": Counter(re.findall(r"[a-z]{5,}", state["_text"].lower()))}


@worker.handler
def add_counts(state: dict[str, Any]) -> dict[str, Any]:
    total = Counter[str]()
    for result in state["mapped"]["results"]:
        total.update(result["output"]["counts"])
    return {"commonest": [{"word": word, "count": count} for word, count in total.most_common(state["top"])]}
