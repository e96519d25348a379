"""How often each thing goes wrong in one schedule."""

from dataclasses import dataclass, fields


@dataclass
class Faults:
    # For each request to the API server.
    refusal: float = 0.05
    lost_reply: float = 0.05
    late_write: float = 0.03
    meddling: float = 0.05
    # For each request and each action.
    crash: float = 0.02
    # For each action, just after it has begun.
    crash_at_work: float = 0.1
    # For each event.
    lag: float = 0.15
    relist: float = 0.02
    # For each second.
    rival: float = 0.03
    clock_jump: float = 0.03
    outage: float = 0.02

    @classmethod
    def drawn(cls, rng):
        """About half are off, as a restart or a fresh list would hide what another fault has broken."""
        return cls(**{field.name: field.default * rng.choice((0, 0, 0, 0.5, 1, 2)) for field in fields(cls)})

    def end(self):
        for field in fields(self):
            setattr(self, field.name, 0)
