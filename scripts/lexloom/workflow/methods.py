"""A method is one file: in its branch's `methods` package, or anywhere if it is a user's."""

import ast
import json
import pkgutil
import runpy
import sys
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lexloom.files.errors import LexloomError
from lexloom.workflow.steps import Step, user_file


def is_file(method: str) -> bool:
    return method.endswith(".py")


def names(branch: str) -> list[str]:
    modules = pkgutil.iter_modules(import_module(f"lexloom.{branch}.methods").__path__)
    return [module.name.replace("_", "-") for module in modules]


def load(branch: str, method: str) -> Any:
    """A user's file has only its function, so it gets the package, which holds the defaults."""
    module = "" if is_file(method) else f".{method.replace('-', '_')}"
    return import_module(f"lexloom.{branch}.methods{module}")


def method_step(
    script: str, recipe: Any, function: str, settings: Any, inputs: Any, **more: Any
) -> Step:
    """A step whose script calls `function` in the recipe's method, and so depends on its code."""
    method, branch = recipe.method, script.partition("/")[0]
    if not is_file(method):
        code = (Path(load(branch, method).__file__),)
        return Step(script, method, {"method": method, **settings}, inputs, code=code, **more)
    file = user_file(method, f"{branch}.variants")
    _check(path := file.files[0], function, recipe.options)
    settings = {"method": file, "options": recipe.options, **settings}
    return Step(script, path.stem, settings, inputs, code=(path,), **more)


def _check(path: Path, function: str, options: Mapping[str, Any]) -> None:
    try:
        tree = ast.parse(path.read_bytes())
    except SyntaxError as error:
        raise LexloomError(f"{path}, line {error.lineno}: {error.msg}.") from error
    found = [x.args for x in tree.body if isinstance(x, ast.FunctionDef) and x.name == function]
    if not (found or function in ast.unparse(tree)):  # it may be imported or assigned
        raise LexloomError(f"{path} has no function '{function}', which a method needs.")
    for taken in (x for x in found[-1:] if not x.kwarg):
        for option in options.keys() - {x.arg for x in (*taken.args, *taken.kwonlyargs)}:
            raise LexloomError(f"'{function}' in {path} has no parameter '{option}'.")


def function(
    branch: str, method: str, name: str, options: Mapping[str, Any] | None = None
) -> Callable[..., Any]:
    """A user's gets its options. Its answers must be numbers, and all of one `shape`."""
    if not is_file(method):
        own = getattr(load(branch, method), name)
        return lambda *arguments, shape=None: own(*arguments)
    sys.dont_write_bytecode = True
    sys.path.insert(0, str(Path(method).resolve().parent))  # for the files beside it
    if not callable(own := runpy.run_path(method).get(name)):
        raise LexloomError(f"{method} has no function '{name}', which a method needs.")
    values = _typed(dict(options or {}))

    def call(*arguments: Any, shape: Sequence[int | None]) -> NDArray[np.float64]:
        answer = own(*arguments, **values)
        with suppress(TypeError, ValueError):
            array = np.asarray(answer, np.float64)
            fits = all(x in (None, y) for x, y in zip(shape, array.shape, strict=True))
            if fits and np.isfinite(array).all():
                return array
        size = " × ".join(str(x or "some") for x in shape)
        raise LexloomError(
            f"'{name}' in {method} should return {f'{size} numbers' if shape else 'a number'}, "
            f"without NaN or infinity, and returned {answer!r:.80}."
        )

    return call


def _typed(value: Any) -> Any:
    """Settings arrive as text."""
    if isinstance(value, list):
        return list(map(_typed, value))
    if isinstance(value, dict):
        return {key: _typed(own) for key, own in value.items()}
    for parse in (json.loads, ast.literal_eval):
        with suppress(TypeError, ValueError, SyntaxError):
            return parse(value)
    return value
