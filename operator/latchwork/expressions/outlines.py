"""What an expression's syntax tree says: the names that it uses, the fields that it reads, and whether it is cheap."""

from dataclasses import dataclass
from typing import Any

from latchwork.api.base import Json
from latchwork.expressions.syntax import Expr, children, is_loop, is_string

Path = tuple[str, ...]


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# Functions that do not loop, and that return at most a few bytes more than they were given.
_CHEAP = _words(
    "has size type dyn bool int uint double string contains startsWith endsWith lowerAscii upperAscii trim substring "
    "or orValue hasValue value abs sign ceil floor round trunc greatest least"
)
_BINDING = _words("all exists exists_one map filter sortBy bind optMap optFlatMap")
_OTHER = _words(
    "matches bytes timestamp duration getFullYear getMonth getDate getDayOfMonth getDayOfWeek getDayOfYear getHours "
    "getMinutes getSeconds getMilliseconds charAt indexOf lastIndexOf replace split join format quote reverse "
    "distinct flatten range slice sort first last of ofNonZeroValue none sqrt isInf isNaN isFinite "
    "bitAnd bitOr bitXor bitNot bitShiftLeft bitShiftRight encode decode"
)
_FUNCTIONS = _CHEAP | _BINDING | _OTHER
_BUILT_IN = _words("true false null bool int uint double string bytes list map type null_type optional_type")
_NAMESPACES = _words("cel math lists strings optional base64")
# The function names that the parser gives to operators. Those for macros and for `in` have an @ in them instead.
_OPERATORS = _words("_+_ _-_ _*_ _/_ _%_ -_ !_ _==_ _!=_ _<_ _<=_ _>_ _>=_ _&&_ _||_ _?_:_ _[_] _?._ _[?_]")
_FIELD_READS = _words("_[_] _?._ _[?_]")


@dataclass(frozen=True, slots=True)
class Outline:
    """What an expression uses, known without evaluating it."""

    # Each mention of a variable with the constant fields that follow it. Nothing outside these can be read.
    paths: tuple[Path, ...]
    # Every name and printable string. A message may quote these, as they are the author's and not the state's.
    literals: frozenset[str]
    functions: frozenset[str]
    bound: frozenset[str]
    loops: bool

    @property
    def linear(self) -> bool:
        return self.functions <= _CHEAP and not self.bound

    def unknown(self, variables: tuple[str, ...]) -> str | None:
        if functions := self.functions - _FUNCTIONS:
            return f"unknown function {min(functions)}"
        if names := {path[0] for path in self.paths} - self.bound - _BUILT_IN - _NAMESPACES - set(variables):
            return f"unknown variable {min(names)} (there is only {', '.join(variables)})"
        return None

    def narrow(self, variables: Json) -> dict[Path, Any]:
        """The values that the expression can read, by path.

        An object that lacks the field that is read is left empty.
        """
        found: dict[Path, Any] = {}
        whole: set[Path] = set()
        for path in sorted(set(self.paths), key=len):
            depth, value = follow(path, variables)
            if depth == 0 or any(path[:length] in whole for length in range(1, depth + 1)):
                continue
            if depth < len(path) and type(value) is dict:
                found.setdefault(path[:depth], NOTHING_READ)
            else:
                found[path[:depth]] = value
                whole.add(path[:depth])
        return found


NOTHING_READ: Json = {}


def follow(path: Path, value: Any) -> tuple[int, Any]:
    """Follows the path into `value`. Returns how many of its fields exist, and the value that those lead to."""
    for depth, field in enumerate(path):
        if type(value) is not dict or field not in value:
            return depth, value
        value = value[field]
    return len(path), value


def assemble(found: dict[Path, Any]) -> Json:
    variables: Json = {}
    for path, value in found.items():
        holder = variables
        for field in path[:-1]:
            holder = holder.setdefault(field, {})
        holder.setdefault(path[-1], {} if value is NOTHING_READ else value)
    return variables


def outline(root: Expr) -> Outline:
    paths: list[Path] = []
    literals: set[str] = set()
    functions, bound, loops = set(), set(), False
    unvisited = [root]
    while unvisited:
        node, fields = _operand(unvisited.pop())
        unvisited += children(node)
        literals.update(fields)
        if name := node.ident_expr.name or node.struct_expr.message_name:
            # A leading dot makes a name absolute, as in `.state`.
            paths.append((name.removeprefix("."), *fields))
            literals.add(paths[-1][0])
        elif is_string(node):
            literals.add(node.const_expr.string_value)
        elif (function := node.call_expr.function) and function not in _OPERATORS and "@" not in function:
            functions.add(function.rpartition(".")[2])
        elif node.HasField("comprehension_expr"):
            bound |= {node.comprehension_expr.iter_var, node.comprehension_expr.accu_var}
            loops = loops or is_loop(node)
    printable = frozenset(filter(str.isprintable, literals))
    return Outline(tuple(paths), printable, frozenset(functions), frozenset(bound), loops)


def _operand(node: Expr) -> tuple[Expr, Path]:
    """Splits `a.b['c']` into the node of `a` and the constant fields that are read from it."""
    fields: Path = ()
    while True:
        call = node.call_expr
        if node.HasField("select_expr"):
            node, fields = node.select_expr.operand, (node.select_expr.field, *fields)
        elif call.function in _FIELD_READS and is_string(call.args[1]):
            node, fields = call.args[0], (call.args[1].const_expr.string_value, *fields)
        else:
            return node, fields
