import pytest

from support.browser import Browser


@pytest.fixture(scope="session")
def chromium():
    with Browser() as browser:
        yield browser


@pytest.fixture
def browser(chromium, page):
    """Fails a test in which a script threw, or the page tried what its content policy forbids."""
    yield chromium
    chromium.get("about:blank")
    assert [entry for entry in chromium.get_log("browser") if entry["source"] != "network"] == []
