import os

import pytest

from tests.harness import Visitor, chromium, serve


@pytest.fixture(scope="session")
def url():
    """The app under test: the one at PRIORLAB_TEST_URL, or else one started here."""
    if "PRIORLAB_TEST_URL" in os.environ:
        yield os.environ["PRIORLAB_TEST_URL"]
    else:
        with serve() as server:
            yield server.url


@pytest.fixture(scope="session")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def visitor(browser, url):
    """Makes visitors. Each test ends by checking that none of them met a script error or a traceback."""
    made = []

    def make(at=url, **device):
        made.append(Visitor(browser, at, **device))
        return made[-1]

    yield make
    faults = [(each.errors, each.page.get_by_test_id("stException").count()) for each in made]
    for each in made:
        each.context.close()
    assert faults == [([], 0)] * len(made)
