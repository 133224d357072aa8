import pytest

from tests.serving import serving


@pytest.fixture
async def site(settings, database):
    async with serving(settings, database) as site:
        yield site
