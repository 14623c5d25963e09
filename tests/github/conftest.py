from itertools import count

import pytest

from tests.github.hub import Hub
from tests.github.job import Job


@pytest.fixture
def hub(project):
    with Hub(project.root) as hub:
        yield hub


@pytest.fixture
def checkout(tmp_path, hub):
    """Starts a Job on a commit of the project."""
    folders = (tmp_path / f"job-{number}" for number in count())
    return lambda sha, *flags, **options: Job(next(folders), hub, sha, *flags, **options)
