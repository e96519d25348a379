"""From a seed, the programs of some functions. A program is a list of instructions, which `interpreter.py` runs."""

DEPENDENCY = "dependency"
_LEAVES = ("step", "step", "sleep", "now", "signal", "dependency")
_BLOCKS = ("loop", "gather", "race", "timeout", "catch", "cleanup")
_CHILDREN = ("quorum", "child")


class Programs:
    """`roots` names the programs that a user starts. The others in `by_name` are those of children."""

    def __init__(self, rng, focus):
        self._rng, self.by_name = rng, {}
        # Each seed leaves some kinds out, so that the others meet more often.
        self._kinds = ["step", *rng.sample(_LEAVES, 3), *rng.sample(_BLOCKS + _CHILDREN, rng.randint(1, 4))]
        self._kinds = focus.steps or self._kinds
        odds = (focus.odds.get(name, rng.choice((0, 0.2, 0.6))) for name in ("bulk", "undoing", "trouble"))
        self._bulk, self._undoing, self._trouble = odds
        self.roots = [self._program(rng.randint(3, 6), depth=0) for _ in range(rng.choice((1, 1, 2)))]

    def _program(self, length, depth):
        instructions = [self._instruction(depth) for _ in range(length)]
        name = f"program{len(self.by_name)}"
        self.by_name[name] = instructions
        return name

    def _block(self, depth):
        return [self._instruction(depth + 1) for _ in range(self._rng.randint(1, 2))]

    def _instruction(self, depth):
        rng = self._rng
        allowed = _LEAVES + (_BLOCKS if depth < 2 else ()) + (_CHILDREN if depth == 0 else ())
        match kind := rng.choice([kind for kind in self._kinds if kind in allowed]):
            case "step":
                return kind, self._step()
            case "sleep":
                return kind, rng.choice((0.05, 1, 4))
            case "loop":
                return kind, rng.randint(2, 4), self._block(depth)
            case "gather" | "race":
                return kind, [self._block(depth) for _ in range(rng.randint(2, 3))]
            case "timeout":
                return kind, rng.choice((0.3, 3)), self._block(depth)
            case "catch" | "cleanup":
                failing = self._step() | {"fate": "hopeless" if kind == "catch" else "broken"}
                return kind, [*self._block(depth), ("step", failing)], self._block(depth)
            case "quorum":
                return kind, [self._program(rng.randint(1, 2), depth=1) for _ in range(3)], rng.random() < 0.5
            case "child":
                return kind, self._program(rng.randint(1, 2), depth=1)
        return (kind,)

    def _step(self):
        """A `flaky` step fails its first attempt, a `broken` one until its run is retried, a `hopeless` one always."""
        rng = self._rng
        return {
            "seconds": rng.choice((0, 0.1, 0.5, 3)),
            "bytes": rng.choice((200, 700)) if rng.random() < self._bulk else 0,
            "undoes": rng.random() < self._undoing,
            "fate": rng.choice(("flaky", "flaky", "broken")) if rng.random() < self._trouble else "fine",
        }
