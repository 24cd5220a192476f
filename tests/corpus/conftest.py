import pytest

from lexloom.corpus.reader import CorpusReader


@pytest.fixture
def read(tmp_path):
    def read(content, name="corpus", **options):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        read.reader = CorpusReader(**options)
        read.sentences = list(read.reader.read(path))
        return [sentence.text for sentence in read.sentences]

    return read
