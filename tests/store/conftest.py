import pytest

from cubecrown.store.store import FILE_NAME, Store


@pytest.fixture
def open_store():
    """Opens a store on the test's data folder, as another server would."""
    stores = []

    def opened(folder=None):
        stores.append(Store(folder))
        return stores[-1]

    yield opened
    for store in stores:
        store.close()


@pytest.fixture
def store(open_store):
    return open_store()


@pytest.fixture
def path(home):
    home.mkdir(exist_ok=True)
    return home / FILE_NAME
