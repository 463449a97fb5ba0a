import pytest
from django.contrib.auth.models import User
from django.test import Client
from hypothesis import HealthCheck, settings

from clubsite.common.models import Club
from clubsite.setup.founding import found_club
from tests.support.running import Home

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--kills", type=int, default=5, help="how often to kill the server")
    parser.addoption("--lives", type=int, default=2, help="how many seeds the random walks take")


@pytest.fixture
def empty(db, settings, tmp_path):
    settings.DATA_DIR = tmp_path
    # A test that commits is followed by a flush, which takes the migration's row with it.
    Club.objects.get_or_create(id=1)


@pytest.fixture
def club(empty):
    found_club("Test", is_blank=False)


def signed_in(name, **flags):
    client = Client()
    user = User.objects.create_user(name, password="wild draw four", **flags)
    client.force_login(user, "django.contrib.auth.backends.ModelBackend")
    return client


@pytest.fixture
def secretary(club):
    return signed_in("Pam", is_superuser=True)


@pytest.fixture
def member(club):
    return signed_in("Joey")


@pytest.fixture
def home(tmp_path):
    """A data folder for the real command, on the database under test."""
    with Home(tmp_path / "data") as made:
        yield made


def pytest_generate_tests(metafunc):
    if "life_seed" in metafunc.fixturenames:
        metafunc.parametrize("life_seed", range(metafunc.config.getoption("--lives")))
