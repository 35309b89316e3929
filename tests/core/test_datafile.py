import numpy as np
import pytest

from cubecrown import FormatError
from cubecrown.core.datafile import load_arrays, save_arrays


@pytest.fixture
def path(tmp_path):
    path = tmp_path / "book.npz"
    save_arrays(path, 1, {"keys": np.arange(50)})
    return path


def test_no_damaged_byte_is_read_as_data(path):
    whole = path.read_bytes()
    refused = 0
    for index in range(len(whole)):
        path.write_bytes(whole[:index] + bytes([whole[index] ^ 0x55]) + whole[index + 1 :])
        try:
            assert load_arrays(path, 1, "keys")[0].tolist() == list(range(50))
        except FormatError:
            refused += 1
    assert refused > len(whole) / 2


def test_another_version_is_refused(path):
    with pytest.raises(FormatError, match="version 1, not 2"):
        load_arrays(path, 2, "keys")


def test_a_failed_write_leaves_the_old_file_alone(path, monkeypatch):
    def disk_full(_descriptor):
        raise OSError("No space left on device")

    monkeypatch.setattr("os.fsync", disk_full)
    with pytest.raises(OSError, match="No space"):
        save_arrays(path, 1, {"keys": np.arange(3)})
    assert len(load_arrays(path, 1, "keys")[0]) == 50
    assert list(path.parent.glob("book*")) == [path]
