"""The polar branch through a run, and its look-ups."""

import json
import shutil

import numpy as np
import pytest
import torch
from playwright.sync_api import expect
from transformers import AutoModelForSequenceClassification

from commands import warm_python
from lexloom import LexloomError, PolarSpace
from lexloom.cli.main import main
from lexloom.files import artifacts
from lexloom.polar.lookups.published import PublishedPolar
from lexloom.settings.schema import MPNET
from pages import PHONE, check_the_view, look_up, show_scores
from runs import SMALL_MODEL, Project
from tiny_models import shrink

pytestmark = pytest.mark.slow
POLES = {
    "matter": {
        "land": ["They farm the land.", "We walked on dry land."],
        "water": ["They swam in the water.", "The water flows downhill."],
    },
    "valence": {
        "bad": ["What a bad day.", "The news is bad."],
        "good": ["What a good day.", "The news is good."],
    },
    "means": {
        "money": ["He saved some money.", "Money was paid in."],
        "nature": ["She loves nature.", "Nature is green and wild."],
    },
}
RATINGS = {"murder": 1, "awful": 2, "poor": 3, "dull": 4, "fine": 6, "nice": 7, "wonderful": 9}
SENSES = {"fine (penalty)": 2, "fine (excellent)": 8, "mean (cruel)": 1, "mean (average)": 5}
SENSES |= {"sick (ill)": 1.5, "sick (great fun)": 7.5}
BRANCHES = ["The [branch] of the bank lent me cash.", "A bird sang on a [branch] of the oak."]
BANKS = ["The [bank] refused him a loan.", "Reeds grow on the [bank] of the river."]


@pytest.fixture(scope="module")
def classifier(tmp_path_factory):
    folder = shrink("bert-base-uncased", tmp_path_factory.mktemp("classifier"))
    AutoModelForSequenceClassification.from_pretrained(folder).save_pretrained(folder)
    return folder


@pytest.fixture(scope="module")
def run(tmp_path_factory, classifier):
    task = {"model": str(classifier), "data": "task.tsv", "few": [2]}
    scales = dict.fromkeys(["valence", "of_senses"], "bad:good")
    polar = {"poles": "poles.tsv", "ratings": "ratings.csv", "scales": scales}
    polar |= {"sentences": BRANCHES, "methods": ["basis", "best", "full"], "tasks": {"mood": task}}
    polar["variants"] = {"full": {"method": "best", "encoder": MPNET, "layers": [8, 9, 10, 11, 12]}}
    config = {"corpus": "news.txt", "encoder": {"model": SMALL_MODEL}, "polar": polar}
    project = Project(tmp_path_factory.mktemp("polar")).prepare(config)
    files = {
        "poles.tsv": [
            f"{axis}\t{pole}\t{example}\tof {pole}"
            for axis, poles in POLES.items()
            for pole, examples in poles.items()
            for example in examples
        ],
        "ratings.csv": [
            "word,valence,of_senses",
            *(f"{x},{y}," for x, y in RATINGS.items()),
            *(f"{x},,{y}" for x, y in SENSES.items()),
        ],
        "task.tsv": [
            "sentence\tlabel",
            *(f"{['no', 'yes'][n % 2] * 9} {n}\t{n % 2}" for n in range(80)),
        ],
    }
    for name, lines in files.items():
        (project.folder / name).write_text("\n".join(lines))
    project.build("polar")
    return project


@pytest.fixture(scope="module")
def space(run):
    return PolarSpace(run.results)


def test_two_senses_land_on_opposite_sides(space):
    assert [one.axis for one, _ in space.compare(*BRANCHES, top=2)] == ["means", "matter"]
    ((office, bough),) = space.compare(*BRANCHES, axes=["means"])
    assert office.value < 0 < bough.value
    (turned,) = space.profile(BRANCHES[0], axes=["nature:money"])
    assert (turned.right.definition, turned.value) == (
        "of money",
        pytest.approx(-office.value, abs=1e-4),
    )


def test_the_two_banks(run, space):
    """The small model leans every "bank" towards money, so only the full one crosses zero."""
    assert [one.axis for one, _ in space.compare(*BANKS, top=2)] == ["matter", "means"]
    ((loan, river),) = PolarSpace(run.results, "full").compare(*BANKS, axes=["means"])
    assert loan.value < 0 < river.value


def test_scores_and_tasks(run):
    published = PublishedPolar(run.results)
    assert float(published.tsv("scores.tsv")[1]["valence"]) > 0.7
    heads = {row["head"]: float(row["value"]) for row in published.tsv("parity.tsv")}
    assert list(heads) == ["base", "plain", "polar", "polar-2", "random-2"]
    assert heads["plain"] > 90


def test_snakemake_scores_and_publishes_the_branch(run, tmp_path):
    project = run.copy(tmp_path / "project")
    done = project.lexloom("run", "polar", "--set=polar.scales.valence=good:bad")
    assert "Spearman's correlation with people's ratings" in done.stdout
    assert float(PublishedPolar(project.results).tsv("scores.tsv")[1]["valence"]) < -0.7


def test_rated_senses_are_scored_against_their_bare_words(run):
    rows = PublishedPolar(run.results).tsv("sense-scores.tsv")
    (row,) = (x for x in rows if (x["method"], x["split"]) == ("full", "all"))
    assert (row["rows"], row["pairs"], row["pairs_in_order"]) == ("6", "3", "1.0")
    assert float(row["with_sense"]) > float(row["without_sense"]) + 0.2


def test_another_model_or_layer_is_refused(run, space, tmp_path, classifier):
    assert PolarSpace(run.results, model=SMALL_MODEL, layer=5).axes == space.axes
    for other in ({"layer": 2}, {"model": "gpt2"}):
        with pytest.raises(LexloomError, match=rf"built with {SMALL_MODEL}, layers \[5\]"):
            PolarSpace(run.results, **other)
    folder = shutil.copytree(run.results / "polar", tmp_path / "polar")
    meta = folder / "best" / "meta.json"
    meta.write_text(meta.read_text().replace(SMALL_MODEL, str(classifier)))
    with pytest.raises(LexloomError, match="has changed since"):
        PolarSpace(folder).profile(BRANCHES[0])


def test_a_space_keeps_its_run_when_the_working_folder_changes(run, space, monkeypatch):
    monkeypatch.chdir(run.folder)
    opened = PolarSpace()
    monkeypatch.chdir("results")
    assert opened.axes == space.axes


def test_the_command(run, space, monkeypatch, capsys):
    monkeypatch.chdir(run.folder)
    main(["polar", BRANCHES[0], "--axis=means"])
    _, _, bar, *meanings = map(str.strip, capsys.readouterr().out.splitlines())
    assert bar.startswith("money ████████████│")
    assert bar.endswith("means")
    assert meanings == ["money: of money", "nature: of nature"]
    main(["polar", *BRANCHES, "--json", "--top=1"])
    assert json.loads(capsys.readouterr().out)["scales"][0]["left"] == "money"
    (run.folder / "texts").write_text("\n".join(BRANCHES))
    main(["polar", "--file=texts"])
    header, *rows = (line.split("\t") for line in capsys.readouterr().out.splitlines())
    assert header == ["text", "word", *POLES]
    np.testing.assert_allclose(
        np.array(rows)[:, 2:].astype(float), space.coordinates(BRANCHES), atol=1e-3
    )


def test_the_report(run, visit):
    page = visit(run.results / "report.html")
    look_up(page, "branch")
    contrasted = page.locator("#entry details .profile")
    expect(contrasted.locator("figcaption b")).to_have_text(["branch"] * 2)
    expect(contrasted.first.locator(".near").first).to_have_text("money")
    expect(contrasted.last.locator(".near").first).to_have_text("nature")
    expect(page.locator("#entry").get_by_text("of money").first).to_be_visible()
    check_the_view(page)
    page.set_viewport_size(PHONE)
    bars = []
    for track in page.locator("#entry .track").all():
        box, value = track.locator("i").bounding_box(), float(track.inner_text().replace("−", "-"))
        bars.append((abs(value), box["width"], box["x"] + box["width"] * (value < 0)))
    values, widths, zeros = np.transpose(bars)
    np.testing.assert_allclose(widths / widths.max(), values / values.max(), atol=0.02)
    assert np.ptp(zeros) < 1


def test_the_reports_ratings_and_models(run, visit):
    page = visit(run.results / "report.html")
    show_scores(page)
    scores = {
        row["method"]: row["valence"] for row in PublishedPolar(run.results).tsv("scores.tsv")
    }
    columns = page.locator(".scores").first.locator("[scope=col]")
    expect(columns).to_have_text(["Method", "Mean", "Of senses", "Valence"])
    expect(page.locator(".measures")).to_contain_text("against the scale bad–good")
    expect(page.locator(".ours .value").last).to_have_text(f"{float(scores['best']):.2f}")
    expect(page.locator("#results")).to_contain_text("placing words on scales as people rate them")
    expect(page.locator(".scores").last).to_contain_text("random-2")
    expect(page.locator("[data-method=best]")).to_contain_text("sentence changes in its word")
    expect(page.locator("[data-method=basis]")).not_to_contain_text("sentence changes in its word")
    full, basis = (page.locator(f"[data-method={x}] .model") for x in ("full", "basis"))
    expect(full).to_have_text(f"Model: {MPNET['model']}, layers 8 to 12")
    expect(basis).to_have_text(f"Model: {SMALL_MODEL}, layer 2 from the end")


def test_first_use_builds_a_space_that_accounts_for_a_decision(
    classifier, wordnet_tables, tmp_path, monkeypatch, capsys
):
    monkeypatch.chdir(tmp_path)
    wordnet = artifacts.read_meta(wordnet_tables)["settings"].get("folder")
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    shutil.copytree(wordnet_tables, tmp_path / "lexloom/cache/wordnet" / wordnet_tables.name)
    monkeypatch.setattr("sys.executable", warm_python())
    space = PolarSpace(wordnet=wordnet)
    found = space.explain("A fine film.", classifier, top=3)
    assert "building a polar space" in capsys.readouterr().err
    assert len(found.scales) == 3
    model, axes = space._classifiers[str(classifier)]
    decision = model.decide("A fine film.", axes.centre)
    shares = axes.coordinates(decision.vector) * (axes.directions @ decision.gradient)
    head = AutoModelForSequenceClassification.from_pretrained(classifier)
    at_centre = head.classifier(head.bert.pooler(torch.tensor(axes.centre)[None, None]))[0]
    label = head.config.label2id[found.label]
    baseline = (at_centre[label] - at_centre[1 - label]).item()
    assert shares.sum() == pytest.approx(found.margin - baseline, abs=0.02)
    assert PolarSpace(method="basis", model=classifier, layer=-1, wordnet=wordnet).profile(
        "a [film]", 1
    )
    assert "building" not in capsys.readouterr().err
