import hashlib
import re
from functools import partial

import pytest

from crossmod.archives import hosts
from crossmod.archives.download import download as fetch
from crossmod.errors import InputError
from loopback import Dropped, serving

BODY = b"gene\tsample\n" * 1000
SHA256 = hashlib.sha256(BODY).hexdigest()


@pytest.fixture
def download(tmp_path_factory):
    return partial(fetch, hosts=hosts.Hosts(tmp_path_factory.mktemp("locks")))


@pytest.fixture(autouse=True)
def no_waiting(monkeypatch):
    monkeypatch.setattr(hosts, "FIRST_WAIT_SECONDS", 0)


def test_retries_passing_failures_and_shows_progress(download, tmp_path, capsys):
    with serving({"/data.tsv": [503, Dropped(BODY), 429, BODY]}) as server:
        assert download(f"{server.url}/data.tsv", tmp_path / "data.tsv", SHA256, None) == SHA256
    assert len(server.requested) == 4
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [BODY]
    assert "data.tsv: 100%" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("answer", "requests", "cause"),
    [
        (404, 1, "404"),
        (403, hosts.THROTTLED_ATTEMPTS, "limits requests or the file is not public"),
        (Dropped(BODY), hosts.ATTEMPTS, "IncompleteRead"),
        (BODY + b"x", 1, f"expected sha256 {SHA256}"),
        (b"<!DOCTYPE html><p>Down for maintenance", 1, "Down for maintenance"),
    ],
    ids=["missing", "throttled", "dropped", "changed", "web page"],
)
def test_a_failure_leaves_nothing_and_says_what_to_do(download, tmp_path, answer, requests, cause):
    with serving({"/data.tsv": answer}) as server, pytest.raises(InputError) as raised:
        download(f"{server.url}/data.tsv", tmp_path / "data.tsv", SHA256, None)
    for part in (cause, f"{server.url}/data.tsv", str(tmp_path / "data.tsv")):
        assert part in str(raised.value)
    assert len(server.requested) == requests
    assert not list(tmp_path.iterdir())


def test_the_mirror_comes_first_and_is_checked_too(download, tmp_path):
    with serving({"/a/other.tsv": BODY}) as server:
        folder = tmp_path / "mirror" / server.url.removeprefix("http://") / "a"
        folder.mkdir(parents=True)
        (folder / "data.tsv").write_bytes(BODY)
        (folder / "bad.tsv").write_bytes(b"stale")
        for name in ("data.tsv", "other.tsv"):
            download(f"{server.url}/a/{name}", tmp_path / name, SHA256, tmp_path / "mirror")
            assert (tmp_path / name).read_bytes() == BODY
        with pytest.raises(InputError, match="expected sha256"):
            download(f"{server.url}/a/bad.tsv", tmp_path / "bad.tsv", SHA256, tmp_path / "mirror")
    assert server.requested == ["/a/other.tsv"]


def test_a_throttled_request_waits_for_minutes_and_counts_down(
    download, tmp_path, monkeypatch, capsys
):
    waits = []
    monkeypatch.setattr(hosts, "FIRST_WAIT_SECONDS", 1)
    monkeypatch.setattr(hosts.time, "sleep", waits.append)
    with serving({"/a.tsv": [*[403, 429] * 4, BODY]}) as server:
        assert download(f"{server.url}/a.tsv", tmp_path / "a.tsv", SHA256, None) == SHA256
    assert sum(waits) == 1 + 2 + 4 + 8 + 16 + 32 + 64 + 120
    assert re.search(
        r"(?s)Waiting 120 s .* answers 429, as it limits requests.*Waiting 115 s",
        capsys.readouterr().err,
    )


def test_a_later_address_stands_in(download, tmp_path):
    with serving({"/busy": 429, "/changed": b"other", "/good": BODY}) as server:
        addresses = " ".join(f"{server.url}/{name}" for name in ("gone", "busy", "changed", "good"))
        assert download(addresses, tmp_path / "a.tsv", SHA256, None) == SHA256
    assert len(server.requested) == 4
