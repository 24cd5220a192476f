import collections
import runpy
import shutil

import pytest
import yaml

import lexloom
from lexloom import LexloomError
from lexloom.cli.main import main
from lexloom.plan.plan import Plan
from lexloom.plan.steps import with_ancestors
from lexloom.settings.files import read_assignment, read_file
from lexloom.settings.schema import Settings, resolve
from lexloom.settings.thesaurus import ThesaurusVariants
from runs import REPO


def plan(*assignments):
    return Plan(resolve(*map(read_assignment, assignments)), REPO / "scripts")


def test_the_public_names():
    assert lexloom.__all__ == ["Encoder", "LexloomError", "PolarSpace", "Substituter", "Thesaurus"]
    assert all(getattr(lexloom, name).__name__ == name for name in lexloom.__all__)


def test_config_yaml_has_every_setting_at_its_default():
    assert yaml.safe_load((REPO / "config.yaml").read_text()) == Settings().model_dump()
    assert resolve(read_file(REPO / "config.yaml")) == Settings()


def test_conda_environments_follow_the_pins():
    pins = set((REPO / "envs" / "constraints.txt").read_text().splitlines())
    for file in REPO.glob("envs/*.yaml"):
        assert set(yaml.safe_load(file.read_text())["dependencies"][-1]["pip"]) <= pins


@pytest.mark.parametrize("preset", [None, "search", "ferret2022", "kaiser2021", "ashihara2019"])
def test_init_writes_a_config_that_changes_only_what_its_preset_does(tmp_path, monkeypatch, preset):
    monkeypatch.chdir(tmp_path)
    main(["init", *(["--preset", preset] if preset else [])])
    expected = read_file(REPO / "workflow" / "presets" / f"{preset}.yaml") if preset else {}
    assert resolve(read_file(tmp_path / "config.yaml")) == resolve(expected)
    assert "# max: 10" in (tmp_path / "config.yaml").read_text()
    with pytest.raises(SystemExit, match="already"):
        main(["init"])


def test_values_are_coerced():
    settings = resolve(
        {"language": False, "corpus": "my texts, old", "contexts": None},
        *map(read_assignment, ["encoder.layers=6,4", "thesaurus.selection.count=null"]),
    )
    assert (settings.language, settings.corpus) == ("no", ["my texts, old"])
    assert (settings.encoder.layers, settings.thesaurus.selection.count) == ([4, 6], None)


@pytest.mark.parametrize(
    ("assignment", "message"),
    [
        ("corpsu=a", "no setting 'corpsu'. Did you mean 'corpus'"),
        ("contexts.max=0", "'contexts.max' cannot be '0': it should be greater than 0"),
        ("contexts=3", "it is a section, with the settings min, max"),
        ("vocabulary.pos=[nouns]", "'noun', 'verb'"),
        ("compute.shards=0", "greater than 0"),
        ("thesaurus.methods=[agv]", "no method or variant 'agv'. Did you mean 'avg'"),
        ("thesaurus.methods=[retrofit]", "needs a file in thesaurus.retrofit.lexicon"),
        (
            "thesaurus.variants.x={method: avg, encoder: {layer: 3}}",
            r"variants\.x\.encoder\.layer'",
        ),
        ("thesaurus.variants.x={encoder: {layers: 3}}", "'x' needs a 'method'"),
        ("thesaurus.variants.x={method: avg, sweep: {seed: 3}}", "list of values"),
        ("thesaurus.variants.a/b={method: avg}", "cannot name a variant"),
        ("thesaurus.fusion.of=[avg, combsum]", "built from itself"),
        ("thesaurus.tables.t=[avg, 'avg:rare']", "row 'avg:rare'"),
        ("thesaurus.gold=nowhere.tsv", "'nowhere.tsv' does not exist"),
        ("contexts.max", "name=value"),
        ("contexts={max: 3, max: 4}", "repeats 'max'"),
        ("corpus=.", "would read its own results"),
        ("thesaurus.variants.m={method: avg, sweep: {encoder.model: [a/x, b/x]}}", "same name"),
    ],
)
def test_faults_name_the_cause(assignment, message, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.txt").write_text("Some text.")
    with pytest.raises(LexloomError, match=message):
        plan(assignment)


def test_a_sweep_of_kept_layers_encodes_once():
    swept = plan(
        "thesaurus.variants.l={method: avg, encoder: {keep_layers: [2, 3, 4]}}",
        "thesaurus.variants.l.sweep={encoder.layers: [2, [3, 4]]}",
        "thesaurus.methods=[l]",
    )
    assert swept.names("publish") == ["l-2", "l-3+4"]
    published = (step for step in swept.steps if step.stage == "publish")
    stages = collections.Counter(step.stage for step in with_ancestors(published))
    assert (stages["encode"], stages["vectors"]) == (1, 2)


def test_variants_build_on_each_other():
    variants = {
        "deep": {"method": "pca", "encoder": {"layers": [9]}},
        "far-0.5": {"method": "deep", "selection.strategy": "farthest"},
        "iso": {"encoder": {"layers": [4]}},
    }
    recipes = ThesaurusVariants(resolve({"thesaurus": {"variants": variants}}))
    far = recipes.recipe("far-0.5")
    assert (far.method, far.encoder.layers, far.selection.strategy) == ("pca", [9], "farthest")
    assert recipes.recipe("iso").iso.layers == [4]


def test_variants_that_swap_are_scored_again():
    one, other = (
        plan(
            f"thesaurus.variants={{a: {{method: {a}}}, b: {{method: {b}}}}}",
            "thesaurus.methods=a,b",
        )
        for a, b in (("avg", "pca"), ("pca", "avg"))
    )
    assert one.jobs["score", "thesaurus"].files != other.jobs["score", "thesaurus"].files


def test_best_uses_the_users_model_if_there_is_one():
    assert "mpnet" in ThesaurusVariants(Settings()).recipe("best").encoder.model
    own = resolve({"encoder": {"model": "mine", "layers": [3]}})
    assert ThesaurusVariants(own).recipe("best").encoder == own.encoder


def test_requests_grow_with_the_corpus(tmp_path):
    with (tmp_path / "big.txt").open("wb") as file:
        file.truncate(2_300_000_000)
    small, big = plan(), plan(f"corpus={tmp_path}", "contexts.max=250", "compute.device=cuda")
    assert len(small.names("index")) == 1 < len(big.names("index"))
    small_job, big_job = (
        p.jobs["train_fasttext", p.names("train_fasttext")[0]] for p in (small, big)
    )
    assert big_job.minutes(1) > small_job.minutes(1) and big_job.mem_mb(1) > small_job.mem_mb(1)
    assert {step.stage for step in big.steps if step.needs.gpu} == {
        "encode",
        "vectors",
        "neighbours",
        "train_context2vec",
        "rank_slots",
    }


def test_encoding_is_refused_when_the_disk_is_too_small(finished, tmp_path, monkeypatch):
    estimate = runpy.run_path(REPO / "scripts" / "shared" / "estimate.py")["main"]
    inputs = (next(finished.results.glob(f"cache/{stage}/*")) for stage in ("contexts", "model"))
    nearly_full = shutil.disk_usage(tmp_path)._replace(free=1000)
    monkeypatch.setattr(shutil, "disk_usage", lambda path: nearly_full)
    with pytest.raises(LexloomError, match=r"need 2\.\d+MB of disk, and 1\.00kB is free"):
        estimate(tmp_path, *inputs, layers=[2])


@pytest.mark.parametrize("file", sorted(REPO.glob("benchmarks/*.yaml")), ids=lambda path: path.stem)
def test_benchmark_configs_are_valid(file):
    settings = resolve(read_file(file), {"corpus": []})
    assert set(settings.thesaurus.methods) - set(settings.thesaurus.variants) <= set(
        Plan(settings, REPO / "scripts").names("publish")
    )
