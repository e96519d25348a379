import re
from pathlib import Path

ROOT = Path(__file__).parents[2]


def blocks(page, language):
    """The fenced blocks of one language in a page, such as `docs/sdk.md`, in order."""
    return re.findall(rf"^```{language}\n(.*?)^```$", (ROOT / page).read_text(), re.MULTILINE | re.DOTALL)
