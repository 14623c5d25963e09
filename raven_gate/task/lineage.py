"""Two versions of one Task's history: what one lost of the other, and their union."""

from itertools import takewhile

from raven_gate.task.ledger import Ledger, changes
from raven_gate.task.state import COMPLETED, State
from raven_gate.task.transitions import reopened


def first_loss(earlier: State, later: State | None) -> str:
    """Names the first record of `earlier` that is not still in `later`, unchanged; "" if there is none."""
    if later is None or later.task != earlier.task:
        return f"the history of Task `{earlier.task}` is gone"
    for name, old, new in (
        ("Checkpoint", earlier.checkpoints, later.checkpoints),
        ("Steering Revision", earlier.steering, later.steering),
        ("change of phase", earlier.transitions, later.transitions),
    ):
        for index, record in enumerate(old):
            if index >= len(new) or new[index] != record:
                return f"{name} {index + 1} {'is gone' if index >= len(new) else 'was changed'}"
    if later.first_request != earlier.first_request:
        return "the request was changed without a Steering Revision"
    return "`revision` fell" if later.revision < earlier.revision else ""


def union(base: State, other: State, at: str) -> State:
    """All of `base`, then the records that only `other` has, renumbered."""
    merged = _with_checkpoints(_with_steering(base, other), other)
    ordinals = {(each.at, each.sha256): each.ordinal for each in merged.checkpoints}
    renumbered = [0, *(ordinals[each.at, each.sha256] for each in other.checkpoints)]
    known = {(each.at, each.phase) for each in base.transitions}
    added = (
        each._replace(checkpoint=renumbered[each.checkpoint])
        for each in other.transitions
        if (each.at, each.phase) not in known
    )
    merged = merged._replace(transitions=(*base.transitions, *added))
    if merged.phase in COMPLETED and (
        merged.pending or merged.transitions[-1].checkpoint != len(merged.checkpoints)
    ):
        merged = reopened(merged, at)
    if merged == base:
        return base
    if not first_loss(base, other):  # A plain continuation, which needs no renumbering.
        return other
    return merged._replace(revision=max(base.revision, other.revision) + 1)


def _with_steering(state: State, other: State) -> State:
    known = {(each.at, each.text) for each in state.steering}
    for each in other.steering:
        if (each.at, each.text) not in known:
            record = each._replace(
                revision=len(state.steering) + 1, former_request=each.request and state.request
            )
            state = state._replace(steering=(*state.steering, record), request=each.request or state.request)
    return state


def _with_checkpoints(state: State, other: State) -> State:
    known = {(each.at, each.sha256) for each in state.checkpoints}
    if known.issuperset((each.at, each.sha256) for each in other.checkpoints):
        return state
    records, ours, theirs = list(state.checkpoints), Ledger(state.checkpoints), Ledger()
    for each in other.checkpoints:
        theirs.add(each)
        if (each.at, each.sha256) in known:
            continue
        # It has seen only its own branch's steering, so the other side's stays pending.
        seen = {(steer.at, steer.text) for steer in other.steering[: each.steering_revision]}
        record = each._replace(
            ordinal=len(records) + 1,
            steering_revision=len(
                list(takewhile(seen.__contains__, ((s.at, s.text) for s in state.steering)))
            ),
            sources=tuple(
                new for id, new in theirs.sources.items() if id not in ours.sources or new in each.sources
            ),
            claims=tuple(
                new for id, new in theirs.claims.items() if id not in ours.claims or new in each.claims
            ),
            statuses=changes(ours.statuses, theirs.statuses),
            dispositions=changes(ours.dispositions, theirs.dispositions),
        )
        ours.add(record)
        records.append(record)
    return state._replace(checkpoints=tuple(records))
