import gzip
import io
import zipfile
from typing import NamedTuple

import pytest

from lexiloom.formats.batches import Batch
from lexiloom.formats.inputs import ReadOptions, Report, check_found, find_sources


class Result(NamedTuple):
    items: list
    report: Report

    @property
    def texts(self):
        """Each segment's texts or each document's paragraphs, by language."""
        return [dict(item[0]) for item in self.items]

    @property
    def pairs(self):
        return [tuple(texts.values()) for texts in self.texts]


@pytest.fixture
def write(tmp_path, monkeypatch):
    """Save text or bytes under a name in the working folder, gzipped if the name says so."""
    monkeypatch.chdir(tmp_path)

    def save(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        data = content.encode() if isinstance(content, str) else content
        path.write_bytes(gzip.compress(data, 1) if name.endswith(".gz") else data)
        return name

    return save


@pytest.fixture(scope="session")
def read():
    def call(*inputs, languages=None, **options):
        options, report = ReadOptions(languages, **options), Report()
        found = (item for source in find_sources(inputs, options, report) for item in source.read(report))
        items = [one for item in found for one in (item if isinstance(item, Batch) else [item])]
        check_found(options, report)
        return Result(items, report)

    return call


@pytest.fixture(scope="session")
def zipped():
    def pack(files):
        with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
            for name, content in files.items():
                archive.writestr(name, content)
        return data.getvalue()

    return pack
