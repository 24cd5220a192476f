"""Training a sense space."""

import json
import zipfile

import numpy as np
import pytest
import torch

from lexloom import LexloomError, SenseEncoder
from lexloom.cli.main import main
from lexloom.encoder import hub, loading
from lexloom.encoder.batches import make_windows
from lexloom.sense_space.training.adapters import AdaptedModel
from lexloom.sense_space.training.held_out import pair_auc
from lexloom.sense_space.training.objective import Tags, ToDefinitions
from lexloom.sense_space.training.semcor import TaggedUse, read_semcor
from lexloom.sense_space.training.trainer import Trainer
from lexloom.sense_space.weights import Base, write_weights
from runs import CASES, SMALL_MODEL
from sense_runs import uses_of, with_wordnet

MONEY, RIVER, DOCTOR = "08420278", "09213565", "10020890"
TAG_FILE = """<contextfile concordance="brown"><context filename="br-a01" paras="yes"><p pnum="1">
<s snum="1"><wf cmd="done" lemma="person" lexsn="1:03:00::" pn="person" pos="NNP">Mr._Hill</wf>
<wf cmd="ignore" pos="POS">'s</wf><wf cmd="done" lemma="bank" lexsn="1:14:00::" pos="NN">banks</wf>
<punc>,</punc><wf cmd="done" lemma="take_place" lexsn="2:30:00::" pos="VB">took_place</wf>
<wf cmd="done" lemma="bank" lexsn="1:14:00::;1:17:01::" pos="NN">bank</wf><punc>.</punc></s>
</p></context></contextfile>"""


def test_semcor_is_read_as_nltk_ships_it(tmp_path):
    with zipfile.ZipFile(tmp_path / "semcor.zip", "w") as archive:
        archive.writestr("semcor/brown1/tagfiles/br-a01.xml", TAG_FILE)
        archive.writestr("semcor/README", "Not a tag file.")
        archive.extractall(tmp_path)
    keys = {"person%1:03:00::": "n7846", "bank%1:14:00::": "n8420278", "take_place%2:30:00::": "v1"}
    text = "Mr. Hill's banks, took place bank."
    expected = [
        TaggedUse(text, 11, 16, "bank", "n8420278"),
        TaggedUse(text, 18, 28, "take place", "v1"),
    ]
    assert read_semcor(tmp_path / "semcor.zip", keys) == expected
    assert read_semcor(tmp_path / "semcor", keys) == expected


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "holds no uses"),
        ('\n{"text": "a"}', r"line 2 \('uses'\)"),
        ('{"text": "a", "uses": [{"start": 0, "end": 4}]}', "0:4 marks no word"),
        ("a sentence", "line 1"),
    ],
)
def test_a_faulty_semcor_is_refused(tmp_path, content, message):
    (tmp_path / "uses.jsonl").write_text(content)
    with pytest.raises(LexloomError, match=message):
        read_semcor(tmp_path / "uses.jsonl", {})


def test_the_score_on_held_out_words():
    vectors = np.array([[1, 0], [0.8, 0.6], [0.6, 0.8], [0, 1]], np.float32)
    # Both pairs of one sense have 0.8, and the four others 0.6, 0, 0.96 and 0.6.
    assert pair_auc(vectors, [1, 1, 2, 2], 4) == 0.75
    assert pair_auc(vectors, [1, 1, 1, 1], 4) is None
    assert pair_auc(vectors, [1, 1, 2, 2], 2) is None  # uses of two words make no pair


@pytest.mark.parametrize(("int8", "tolerance"), [(False, 0.9999), (True, 0.99)])
@pytest.mark.slow
def test_the_stored_weights_give_what_the_training_learnt(tmp_path, int8, tolerance):
    torch.manual_seed(0)
    folder, spans = hub.fetch(SMALL_MODEL), uses_of("bank")
    windows = make_windows(spans, loading.load_splitter(folder))
    model = AdaptedModel(loading.load_model(folder), [2, 3], 2, 4, int8=int8)
    # Tags that no model could guess, so that it has to learn them.
    tags = Tags([n % 2 for n in range(len(spans))], [[0, 1]] * len(spans))
    objective = ToDefinitions(torch.randn(2, 300), windows, tags, epochs=25, seed=0)
    trainer = Trainer(model, objective, torch.device("cpu"))
    trainer.fit(0.01)
    assert all(x.abs().max() > 0.01 for x in model.adapters().values())
    write_weights(Base(SMALL_MODEL, None, [2, 3]), trainer.tensors(), tmp_path / "new.safetensors")
    vectors = SenseEncoder(weights=tmp_path / "new.safetensors").embed(spans)
    assert (vectors * trainer.embed(windows)).sum(1).min() > tolerance
    assert pair_auc(vectors, tags.synsets, len(spans)) > 0.95


def test_a_run_trains_a_space_and_describes_words_in_it(
    tmp_path, wordnet_tables, capsys, monkeypatch
):
    rows = [
        {
            "text": text,
            "uses": [{"start": a, "end": b, "lemma": word, "pos": "n", "synset": synset}],
        }
        for word, synsets in (("bank", [MONEY] * 16 + [RIVER] * 10), ("doctor", [DOCTOR] * 22))
        for (text, a, b), synset in zip(uses_of(word), synsets, strict=True)
    ]
    (tmp_path / "uses.jsonl").write_text("\n".join(map(json.dumps, rows)))
    training = {"semcor": "uses.jsonl", "examples": False, "layers": [2], "first_layer": 2}
    config = {
        "corpus": str(CASES / "senses.txt"),
        "vocabulary": {"source": "corpus"},
        "contexts": {"min": 20},
        "senses": {"space": {"weights": "train", "model": SMALL_MODEL}},
        "senses.training": training | {"epochs": 20, "rate": 0.005},
    }
    project = with_wordnet(tmp_path, config, wordnet_tables)
    project.build("senses")

    def look_up(*arguments):
        capsys.readouterr()
        main(["senses", *arguments, f"--results={project.results}"])
        return capsys.readouterr().out

    bank = json.loads(look_up("bank", "--json"))
    assert [sense["uses"] for sense in bank["senses"]] == [16, 10]
    assert "1 sense in 6 uses" in look_up("physician")
    meta = json.loads((project.results / "senses/best/meta.json").read_text())
    assert meta["training"]["uses"] == 48
    assert (project.results / "senses/best/weights.safetensors").stat().st_size < 1e6

    def chances(folder):
        monkeypatch.chdir(folder)
        main(["define", "--json", "They fished from the muddy [bank]."])
        return [x["chance"] for x in json.loads(capsys.readouterr().out)["senses"]]

    in_trained = chances(project.folder)
    project.configure({"senses.space": {"weights": "results/senses/best/weights.safetensors"}})
    assert in_trained == chances(project.folder) != chances(project.results)
