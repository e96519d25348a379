"""The simulator's own reading of a definition, apart from the engine's. Each block is used by one step only."""

from dataclasses import dataclass, field


@dataclass(eq=False)
class Place:
    """One step of a definition. `owner` is the step that runs its block."""

    step: dict
    path: str
    owner: "Place | None"
    # The steps of its list that it needs, directly or not, in list order.
    ancestors: list = field(default_factory=list)
    # The steps of its own block.
    inner: list = field(default_factory=list)
    # The steps of the loop that it is in.
    loop: list = field(default_factory=list)

    @property
    def index(self):
        return int(self.path.rpartition("/")[2])

    @property
    def lineage(self):
        """The steps whose blocks it is in, outermost first, and then itself."""
        return [*(self.owner.lineage if self.owner else ()), self]

    @property
    def actions(self):
        bodies = self.step.get("parallel") or [self.step.get("forEach", self.step)]
        return [body for body in bodies if "args" in body]


class Definition:
    def __init__(self, spec):
        self._blocks = {block["name"]: block["steps"] for block in spec.get("blocks", ())}
        self.places = {}
        self.top = self._read("steps", spec.get("steps", []), None)
        self.is_chain = all(len(place.ancestors) == place.index for place in self.top)
        self.by_action = {action["args"]["key"]: place for place in self.places.values() for action in place.actions}

    def _read(self, name, steps, owner):
        places, named = [], {}
        for index, step in enumerate(steps):
            place = self.places[f"{name}/{index}"] = Place(step, f"{name}/{index}", owner)
            needs = [named[other] for other in step["needs"]] if "needs" in step else places[-1:]
            place.ancestors = [other for other in places if any(other in (need, *need.ancestors) for need in needs)]
            places.append(place)
            named[step.get("name")] = place
            if block := step.get("forEach", step).get("block"):
                place.inner = self._read(f"blocks.{block}", self._blocks[block], place)
            if "repeat" in step:
                loop = places[named[step["repeat"]["backTo"]].index :]
                for member in loop:
                    member.loop = loop
        return places


def is_met(holder, index):
    """Whether the scope of a checkpoint or a frame counts the step as met."""
    return bool(int(holder.get("scope", {}).get("done", "0"), 16) >> index & 1)
