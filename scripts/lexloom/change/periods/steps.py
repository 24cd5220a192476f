"""The first steps of the change branch: two periods, their targets and their gold."""

from functools import cached_property, partial
from pathlib import Path
from typing import Any

from lexloom.change.evaluation.word_values import read_binary, read_values
from lexloom.change.periods.benchmarks import open_benchmark
from lexloom.change.periods.dates import NO_DATES, date_of, dated_names, parse_range, roots_of
from lexloom.change.settings import Period
from lexloom.corpus.sources import estimate_words
from lexloom.files.errors import LexloomError
from lexloom.files.text import read_lines
from lexloom.lexicon.languages import language_of
from lexloom.lexicon.user_files import read_word_list
from lexloom.steps.shared import SharedSteps
from lexloom.steps.step import Needs, Step, UserFiles, user_file

_DEMONSTRATED_CHANGES = 12
_WAYS = (
    "Set change.data to a benchmark; or change.first.corpus and change.second.corpus (or give "
    "--corpus twice); or change.first.dates and change.second.dates over one dated corpus."
)


class PeriodSteps:
    """`source` is semeval, dwug, corpora, planted or demonstration."""

    def __init__(self, shared: SharedSteps) -> None:
        self.settings = settings = shared.settings
        self._host = shared.host
        change = settings.change
        self.labels = [change.first.label, change.second.label]
        self.language, self.has_running_text = settings.language, True
        self._corpora: list[list[str]] = []  # each period's, unless they are a benchmark's
        self._shared: dict[tuple[str, ...], SharedSteps] = {}
        self._target_file = None
        if change.targets not in (None, "auto", "none"):
            self._target_file = user_file(str(change.targets), "change.targets")
        if self.labels[0] and self.labels[0] == self.labels[1]:
            raise LexloomError("change.first.label and change.second.label must differ.")
        sides = (change.first, change.second)
        has_sides = any(side.corpus or side.dates for side in sides)
        if bool(change.data) + has_sides + bool(change.planted) > 1:
            raise LexloomError(f"The periods are given in more than one way. {_WAYS}")
        if change.data:
            self.periods = self._from_benchmark(Path(change.data).expanduser())
        elif change.planted or not (has_sides or settings.corpus):
            self.periods = self._from_planting()
        elif change.by and not has_sides:
            self.source, self._corpora = "corpora", [settings.corpus] * 2
            self.periods = [self.running_text(settings.corpus, half=n) for n in (1, 2)]
        else:
            self.periods = self._from_corpora(sides, has_sides)
        if change.by and has_sides and not all(side.dates for side in sides):
            raise LexloomError(
                "change.by cuts one dated corpus into periods. Name all its texts in 'corpus', "
                "or give each of change.first and change.second its dates."
            )
        if change.by and self.source not in ("corpora", "dwug"):
            raise LexloomError("change.by needs dated text: a corpus of your own, or DWUG.")
        self.file_names = [self.shared(corpus).file_names for corpus in self._corpora]

    @cached_property
    def words(self) -> int:
        """A guess at both periods' size, for the jobs' requests."""
        if self._corpora:
            return sum(shared.corpus_words for shared in set(map(self.shared, self._corpora)))
        return estimate_words(list(self._texts.files)) * (1 if self._path.is_dir() else 3)

    def needs(self, words_a_second: int) -> Needs:
        return Needs(1500 + self.words**0.7 / 500, self.words / words_a_second / 60)

    def _from_benchmark(self, path: Path) -> list[Step]:
        with open_benchmark(path) as benchmark:
            self.language = language_of(read_lines(benchmark.texts[0]), self.settings.language)
        self._path, self._benchmark, self.source = path, benchmark, benchmark.kind
        self._texts = self._of_benchmark(benchmark.texts)
        if self.source == "semeval":
            self.has_running_text = any(file.parent.name == "token" for file in benchmark.texts)
        groupings = {"groupings": self.labels} if self.source == "dwug" and any(self.labels) else {}
        chosen, needs = {"data": self._texts, **groupings}, self.needs(200_000)
        return [
            Step("change/benchmark_period", path.stem, chosen | {"period": n}, needs=needs)
            for n in (1, 2)
        ]

    def _of_benchmark(self, files: list[Path]) -> UserFiles:
        """Of a folder, only these files count in a step's key."""
        if not self._path.is_dir():
            return user_file(str(self._path), "change.data")
        return UserFiles(str(self._path), files, [str(x.relative_to(self._path)) for x in files])

    def _from_planting(self) -> list[Step]:
        corpus, planted = self.settings.corpus, self.settings.change.planted
        self.source, self._corpora = "planted" if planted else "demonstration", [corpus] * 2
        self.labels = [self.labels[0] or "one half", self.labels[1] or "the other, altered"]
        chosen = {"changes": planted or _DEMONSTRATED_CHANGES, "seed": self.settings.seed}
        inputs, needs = {"whole": self.running_text(corpus)}, self.needs(100_000)
        return [
            Step("change/plant", inputs["whole"].label, chosen | {"period": n}, inputs, needs=needs)
            for n in (1, 2)
        ]

    def _from_corpora(self, sides: tuple[Period, Period], has_sides: bool) -> list[Step]:
        self.source, common = "corpora", self.settings.corpus
        parts = [(side.corpus or common, side.dates) for side in sides]
        if not has_sides and len(common) == 2:
            parts = [([path], None) for path in common]
        elif not all(side.corpus or (side.dates and common) for side in sides):
            raise LexloomError(f"The change branch needs two periods. {_WAYS}")
        if parts[0][0] == parts[1][0]:
            (a, b), (c, d) = (parse_range(dates) if dates else ("", "~") for _, dates in parts)
            if a <= d and c <= b:
                raise LexloomError(f"The two periods overlap in the same corpus. {_WAYS}")
        self._corpora = [corpus for corpus, _ in parts]
        names = [dates or Path(corpus[0]).name for corpus, dates in parts]
        names = names if names[0] != names[1] else [corpus[0] for corpus, _ in parts]
        self.labels = [label or name for label, name in zip(self.labels, names, strict=True)]
        return [self.running_text(*part) for part in parts]

    def shared(self, corpus: list[str]) -> SharedSteps:
        """The shared stages over one corpus, taking all words and knowing the targets."""
        if known := self._shared.get(tuple(corpus)):
            return known
        listed = self._target_file and self._target_file.spelling
        words = self.settings.vocabulary.model_copy(update={"source": "corpus", "words": listed})
        settings = self.settings.model_copy(update={"corpus": corpus, "vocabulary": words})
        steps = SharedSteps(settings, self._host)
        if corpus in self._corpora:
            steps.compared = lambda: dict.fromkeys(map(self.shared, self._corpora))
        return self._shared.setdefault(tuple(corpus), steps)

    def running_text(self, corpus: list[str], dates: str | None = None, half: int = 0) -> Step:
        """All of a corpus, or its part within `dates`, or its first or second `half` in time."""
        shared = self.shared(corpus)
        dated = shared.listed(dated_names(shared.files, corpus))

        def check() -> None:
            if not any(dated.names):
                shared.checks.require(lambda x: date_of(x.document, roots_of(corpus)), NO_DATES)

        part = {"half": half, "by": self.settings.change.by} if half else {"dates": dates}
        return Step(
            "change/period",
            shared.label,
            {"corpus": dated, "word_list": self._target_file, **part},
            {"sentences": shared.sentences, "counts": shared.counts},
            needs=Needs(2000, shared.corpus_words / 100_000 / 60),
            check=check if dates or half else None,
        )

    @cached_property
    def targets(self) -> Step | None:
        if file := self._target_file:
            check = partial(read_word_list, file.files[0])
            return Step("change/targets", file.files[0].stem, {"file": file}, check=check)
        wanted = self.settings.change.targets == "auto" or self.source == "dwug"
        if not wanted or self.source == "corpora":
            return None
        if not self.settings.change.data:
            return Step("change/targets", "planted", {}, {"planted": self.periods[1]})
        if not (files := self._benchmark.targets):
            return None
        return Step("change/targets", self._path.stem, {"data": self._of_benchmark(files)})

    @cached_property
    def gold(self) -> Step:
        paths = self.settings.change.model_dump(include={"gold", "binary_gold"})
        files = {name: user_file(path, f"change.{name}") for name, path in paths.items() if path}
        readers = {"gold": read_values, "binary_gold": read_binary}
        data = self.settings.change.data and self._of_benchmark(self._benchmark.gold)
        return Step(
            "change/change_gold",
            "gold",
            {**files, "data": data},
            {"periods": self.periods},
            check=lambda: [readers[name](file.files[0]) for name, file in files.items()],
        )

    def shuffled(self, seed: int) -> list[Step]:
        """The control's periods."""
        inputs, needs = {"periods": self.periods}, self.needs(500_000)
        return [
            Step("change/shuffle", period.label, {"period": n, "seed": seed}, inputs, needs=needs)
            for n, period in enumerate(self.periods, 1)
        ]

    def candidates(self, periods: list[Step], min_count: int, **more: bool) -> Step:
        """Dated uses are no corpus, so only their targets are candidates."""
        settings = {
            "min_count": None if self.source == "dwug" else min_count,
            "language": self.settings.language,
            **more,
        }
        inputs: dict[str, Any] = {"periods": periods, "targets": self.targets}
        return Step("change/candidates", periods[0].label, settings, inputs)
