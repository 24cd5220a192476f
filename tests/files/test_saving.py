"""A user's file is the same file after a save, but for its text."""

import os
import stat

import pytest

from lexloom.files import artifacts
from lexloom.pairs import decisions_file
from lexloom.senses.drafting.edits import Edit, add_edits


def decide(file):
    with decisions_file.editing(file) as sheet:
        sheet.put("couch", "sofa", "synonym")


SAVES = {
    "decisions": decide,
    "edits": lambda file: add_edits(file, [Edit("sofa", "drop", "A [sofa].")]),
    "export": lambda file: artifacts.write_text(file, "sofa"),
}


@pytest.mark.parametrize("mode", [0o600, 0o664])
@pytest.mark.parametrize("save", SAVES.values(), ids=SAVES)
def test_a_save_keeps_the_mode_the_group_and_a_link(tmp_path, save, mode):
    (real := tmp_path / "real.tsv").touch()
    group = 4321 if os.geteuid() == 0 else max(os.getgroups(), default=os.getegid())
    os.chown(real, -1, group)
    real.chmod(mode)
    os.utime(real, (0, 0))
    (link := tmp_path / "link.tsv").symlink_to(real)
    save(link)
    assert link.is_symlink() and "sofa" in real.read_text()
    assert real.stat().st_mtime > 0
    for file in (real, *tmp_path.glob(".*.history")):
        assert (stat.S_IMODE(file.stat().st_mode), file.stat().st_gid) == (mode, group)


def test_a_private_file_is_private_while_it_is_written(tmp_path):
    (file := tmp_path / "private.tsv").touch(0o600)
    with artifacts.writing(file) as partial:
        partial.write_text("secret")
        assert stat.S_IMODE(partial.stat().st_mode) == 0o600
