"""The parts that games are made of. A function of your own can stand in for any of them."""

from ..core.contract import Result
from .bans import captures_only, has_captured, must_capture, one_tour
from .captures import (
    approached,
    convert,
    enclosed,
    flanked,
    hopped,
    milled,
    mills,
    remove,
    self_smothered,
    smothered,
    withdrawn,
)
from .endings import capture_target, fewer_than, most_pieces, progress_limit, quiet_limit
from .go import (
    ko,
    no_suicide,
    own_eyes,
    positional_superko,
    situational_superko,
)
from .moves import anywhere, attacks, crown, forward, hop_chains, hops, slides, steps
from .scoring import AreaScoring, two_passes

__all__ = [
    "AreaScoring",
    "Result",
    "anywhere",
    "approached",
    "attacks",
    "capture_target",
    "captures_only",
    "convert",
    "crown",
    "enclosed",
    "fewer_than",
    "flanked",
    "forward",
    "has_captured",
    "hop_chains",
    "hopped",
    "hops",
    "ko",
    "milled",
    "mills",
    "most_pieces",
    "must_capture",
    "no_suicide",
    "one_tour",
    "own_eyes",
    "positional_superko",
    "progress_limit",
    "quiet_limit",
    "remove",
    "self_smothered",
    "situational_superko",
    "slides",
    "smothered",
    "steps",
    "two_passes",
    "withdrawn",
]
