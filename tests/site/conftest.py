import pytest

from tests.site.support import SmallSite


@pytest.fixture
def site(course):
    """The small course's site, in this process, with Zoé and Luc enrolled."""
    return SmallSite(course)
