"""Finding the Worker in a Python file."""

import sys
import traceback
from importlib.machinery import SourceFileLoader
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from types import ModuleType

from latchwork.api.errors import LatchworkError
from latchwork.errors import describe, one_line
from latchwork.worker.worker import Worker


def load_worker(file: Path) -> Worker:
    """Import the file, with its directory on the import path as `python FILE` has it, and return its Worker."""
    if not file.is_file():
        problem = "is not a file" if file.exists() else "does not exist"
        raise LatchworkError(f"{file} {problem}: give the Python file that creates a latchwork.Worker()")
    workers = {value: name for name, value in vars(_import(file)).items() if isinstance(value, Worker)}
    if not workers:
        raise LatchworkError(f"{file} has no Worker: add `worker = latchwork.Worker()` at its top level")
    if len(workers) > 1:
        raise LatchworkError(f"{file} has more than one Worker ({', '.join(workers.values())}): keep one per file")
    (worker,) = workers
    if not worker.handlers and not worker.functions:
        raise LatchworkError(
            f"{file} has no handlers: decorate a function with @{workers[worker]}.handler or .function"
        )
    return worker


def _import(file: Path) -> ModuleType:
    path = file.resolve()
    # Import the file under its own name if that is free, so that a sibling which imports it gets the same Worker.
    taken = path.stem in sys.modules or path.stem in sys.stdlib_module_names
    name = "__worker__" if taken else path.stem
    loader = SourceFileLoader(name, str(path))
    spec = spec_from_file_location(name, path, loader=loader)
    assert spec is not None
    module = sys.modules[name] = module_from_spec(spec)
    sys.path.insert(0, str(path.parent))
    try:
        loader.exec_module(module)
    except (Exception, SystemExit) as error:
        cause = str(error) if isinstance(error, LatchworkError) else describe(error)
        raise LatchworkError(one_line(f"{_error_location(error, file)}: {cause}")) from error
    return module


def _error_location(error: BaseException, file: Path) -> str:
    """The innermost `file:line` of the traceback that is in the worker's file or a sibling of that file."""
    directory = file.resolve().parent
    for frame in reversed(traceback.extract_tb(error.__traceback__)):
        if Path(frame.filename).parent == directory:
            return f"{file.with_name(Path(frame.filename).name)}:{frame.lineno}"
    return str(file)
