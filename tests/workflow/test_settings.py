import re
import runpy
import shutil
from functools import reduce

import pytest
import yaml

from lexloom import LexloomError
from lexloom.branches import BRANCHES
from lexloom.cli.main import main
from lexloom.files.memo import FileMemo
from lexloom.settings.config_files import read_assignment, read_file
from lexloom.settings.schema import MPNET, PARAPHRASE_MPNET, resolve
from lexloom.settings.section import merge
from lexloom.steps import host
from lexloom.steps.step import Needs
from lexloom.thesaurus.settings import Variants
from runs import METHODS, REPO, Project, plan, published_methods, stages

ALL = {"thesaurus.methods": METHODS}


def test_config_yaml_and_the_manual_have_every_setting_at_its_default():
    page = (REPO / "docs" / "method-settings.md").read_text()
    listings = [(REPO / "config.yaml").read_text(), *re.findall("```yaml(.*?)```", page, re.S)]
    assert reduce(merge, map(yaml.safe_load, listings)) == resolve().model_dump()
    assert resolve(read_file(REPO / "config.yaml")).model_dump() == resolve().model_dump()


def test_conda_environments_follow_the_pins():
    pins = set((REPO / "envs" / "constraints.txt").read_text().splitlines())
    for file in REPO.glob("envs/*.yaml"):
        assert set(yaml.safe_load(file.read_text())["dependencies"][-1]["pip"]) <= pins


@pytest.mark.parametrize("preset", [None, "search", "ferret2022", "kaiser2021", "ashihara2019"])
def test_init_writes_a_config_that_changes_only_what_its_preset_does(tmp_path, monkeypatch, preset):
    monkeypatch.chdir(tmp_path)
    main(["init", *(["--preset", preset] if preset else [])])
    expected = read_file(REPO / "workflow" / "presets" / f"{preset}.yaml") if preset else {}
    assert (
        resolve(read_file(tmp_path / "config.yaml")).model_dump() == resolve(expected).model_dump()
    )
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
    swept = (
        "thesaurus.variants.l={method: avg, encoder: {keep_layers: [2, 3, 4]}}",
        "thesaurus.variants.l.sweep={encoder.layers: [2, [3, 4]]}",
        "thesaurus.methods=[l]",
    )
    assert published_methods(*swept) == ["l-2", "l-3+4"]
    assert [len(stages(*swept)[stage]) for stage in ("encode", "vectors")] == [1, 2]


def test_variants_build_on_each_other():
    variants = {
        "deep": {"method": "pca", "encoder": {"layers": [9]}},
        "far-0.5": {"method": "deep", "selection.strategy": "farthest"},
        "iso": {"encoder": {"layers": [4]}},
    }
    recipes = Variants(resolve({"thesaurus": {"variants": variants}}))
    far = recipes.recipe("far-0.5")
    assert (far.method, far.encoder.layers, far.selection.strategy) == ("pca", [9], "farthest")
    assert recipes.recipe("iso").iso.layers == [4]


def test_variants_that_swap_are_scored_again():
    one, other = (
        stages(
            f"thesaurus.variants={{a: {{method: {a}}}, b: {{method: {b}}}}}",
            "thesaurus.methods=a,b",
        )
        for a, b in (("avg", "pca"), ("pca", "avg"))
    )
    assert one["neighbours"] == other["neighbours"]
    assert one["score"] != other["score"]


@pytest.mark.parametrize("branch", ["thesaurus", "substitution", "polar"])
def test_best_uses_the_users_model_even_if_that_is_the_default(branch):
    def models(*layers):
        steps = plan(*layers, f"{branch}.methods=best", branch=branch)[1]
        return {step.typed_settings["model"] for step in steps if step.stage == "model"}

    listing = read_file(REPO / "config.yaml")
    chosen = PARAPHRASE_MPNET if branch == "thesaurus" else MPNET
    assert chosen["model"] in models() == models(listing)
    for model in ("mine", "bert-base-uncased"):
        named = f"encoder.model={model}"
        assert models(named) == models(listing, named) == {model}


def test_a_corpus_of_ones_own_gets_best_alone_and_the_sample_ferrets_chain_too(tmp_path):
    (file := tmp_path / "a.txt").write_text("Some text.")
    assert published_methods(f"corpus={file}") == ["best"]
    assert {"avg", "agg-gen-agg", "combsum", "best"} < set(published_methods())


@pytest.mark.parametrize("branch", BRANCHES)
def test_a_numbered_recipe_is_unknown(branch):
    with pytest.raises(LexloomError, match="no method or variant 'best-1'"):
        plan(f"{branch}.methods=best-1", branch=branch)


@pytest.mark.slow
def test_a_named_default_reaches_the_workflow(tmp_path):
    project = Project(tmp_path).prepare(read_file(REPO / "config.yaml"))
    options = ["run", "-n", "--verbose", "--set=thesaurus.methods=best"]
    assert "mpnet" in project.lexloom(*options).stdout
    assert "mpnet" not in project.lexloom(*options, "--set=encoder.model=bert-base-uncased").stdout


def test_requests_grow_with_the_corpus(tmp_path):
    with (tmp_path / "big.txt").open("wb") as file:
        file.truncate(2_300_000_000)
    large = plan(f"corpus={tmp_path}", "contexts.max=250", "compute.device=cuda", ALL)[0]
    small, big = ({step.stage: step for step in x.steps()} for x in (plan()[0], large))
    assert small["index"].shards == 1 < big["index"].shards
    for request in (Needs.runtime, Needs.megabytes):
        assert request(big["train_fasttext"].needs, 1) > request(small["train_fasttext"].needs, 1)
    on_gpu = {step.stage for step in large.steps() if step.needs.gpu}
    assert on_gpu == {
        "encode",
        "vectors",
        "neighbours",
        "train_context2vec",
        "rank_slots",
    }


def test_auto_shares_work_only_with_the_precision_that_it_comes_to(monkeypatch):
    def encoded(*settings):
        return stages("thesaurus.methods=avg", *settings)["encode"]

    monkeypatch.setattr(host, "is_int8_fast", lambda kind: True)
    monkeypatch.setattr(host, "device_kind", lambda name: "cpu")
    on_cpu, on_gpu = encoded(), encoded("compute.device=cuda")
    assert on_cpu == encoded("encoder.precision=int8") != on_gpu
    assert on_gpu == encoded("encoder.precision=bfloat16")
    monkeypatch.setattr(host, "is_int8_fast", lambda kind: False)
    assert on_cpu != encoded() == encoded("encoder.precision=float32")


def test_a_clusters_node_plans_with_the_precision_of_its_submitting_host(tmp_path, monkeypatch):
    def hardware(role):
        return host.Host(resolve({"compute.device": "cpu"}), FileMemo(tmp_path), role).hardware

    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(host, "is_int8_fast", lambda kind: True)
    submitted = hardware("lead")
    monkeypatch.setattr(host, "is_int8_fast", lambda kind: False)
    assert hardware("node") == submitted
    assert hardware("look") != submitted


def test_encoding_is_refused_when_the_disk_is_too_small(finished, tmp_path, monkeypatch):
    estimate = runpy.run_path(REPO / "scripts" / "shared" / "estimate.py")["main"]
    inputs = (next(finished.results.glob(f"cache/{stage}/*")) for stage in ("contexts", "model"))
    nearly_full = shutil.disk_usage(tmp_path)._replace(free=1000)
    monkeypatch.setattr(shutil, "disk_usage", lambda path: nearly_full)
    with pytest.raises(LexloomError, match=r"need 2\.\d+MB of disk, and 1\.00kB is free"):
        estimate(tmp_path, *inputs, layers=[2])


@pytest.mark.parametrize("file", sorted(REPO.glob("benchmarks/*.yaml")), ids=lambda path: path.stem)
def test_benchmark_configs_are_valid(file):
    layers = read_file(file), {"corpus": [], "thesaurus.relations.leave_out": []}
    layers += ({"thesaurus.training.semcor": None, "thesaurus.gold": "auto"},)
    section = resolve(*layers).thesaurus
    asked = ["best"] if section.methods == "auto" else section.methods
    assert set(asked) - set(section.variants) <= set(published_methods(*layers))


def test_stored_settings_give_the_keys_of_those_that_they_were_stored_from():
    """`lexloom run` hands Snakemake a stored copy, and plain `snakemake` reads the defaults."""
    assert repr(resolve(resolve().model_dump())) == repr(resolve())
