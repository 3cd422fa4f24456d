"""Calls a foul that has nearly all the weight, and names a player only if the hypotheses agree on one."""

from collections import Counter
from collections.abc import Collection, Iterator

from companion.referee.consensus import Consensus
from companion.referee.evidence.board import around
from companion.referee.evidence.record import Evidence, Subject
from companion.referee.field_names import name_fields
from companion.referee.hypothesis import Breach, seat_of
from companion.referee.ruling import Foul, ReadCard, Remedy, RemedyKind, Topic
from companion.rules import faults, moves, refusals
from companion.rules.cards import SKIP, Card
from companion.rules.state import State
from companion.table.geometry import Outline
from companion.table.table_view import TableView

_CALLED = 0.9
# From this much on a foul is asked about, and one that has been called stays.
_LIKELIER = 0.5


def due_fouls(
    consensus: Consensus, evidence: Evidence, view: TableView, called: Collection[int]
) -> Iterator[tuple[Foul, bool]]:
    """Each with whether it is sure enough to be called, and not merely asked about.

    Wrong cards may be taken back until their turn ends, the player is done, or all has long been still.
    """
    leader, last = consensus.leader, evidence.instants[-1] if evidence.instants else None
    blamed: dict[int, Counter[str]] = {}
    first: dict[int, Breach] = {}
    is_calm, due = last and (last.still or last.done), Counter[int]()
    for leaf, weight in consensus.weighed:
        for breach in leaf.breaches:
            first.setdefault(breach.id, breach)
            blamed.setdefault(breach.id, Counter())[breach.player] += weight  # type: ignore[assignment]
            if is_calm or not breach.cards or breach.turn < leaf.turn or breach.id in called:
                due[breach.id] += weight  # type: ignore[assignment]
    for number, players in blamed.items():
        [(player, share)], total = players.most_common(1), sum(players.values())
        if total >= _LIKELIER and due[number] >= _LIKELIER * total and number not in evidence.words:
            named = player if share >= _CALLED * total else ""
            is_sure = number in called or (total >= _CALLED and _is_clear(first[number], evidence))
            yield _foul(first[number], named, leader.state, evidence, view), is_sure


def _is_clear(breach: Breach, evidence: Evidence) -> bool:
    """Nobody is blamed for a single card that is unclear, unless a player has borne the foul out."""
    card = evidence.cards.get(breach.culprits[0]) if len(breach.culprits) == 1 else None
    is_misfit = isinstance(breach.refusal, refusals.DoesNotFit | faults.CardFault)
    is_unclear = card is not None and is_misfit and not card.belief.clear
    return not is_unclear or Subject(Topic.FOUL, breach.id) in evidence.answers


def place_to_check(foul: Foul, view: TableView) -> tuple[Outline, ...]:
    if isinstance(foul.move, moves.MoveTo):
        return tuple(around(foul.move.field, view.fields))
    return (*foul.culprits, *foul.place)


def _foul(breach: Breach, player: str, state: State, evidence: Evidence, view: TableView) -> Foul:
    cards = [evidence.cards[number] for number in breach.cards if number in evidence.cards]
    culprits = tuple(card.outline for card in cards if card.id in breach.culprits)
    mates = dict.fromkeys(
        number for card in cards for number in card.shapes[-1].ids if number in evidence.cards
    )
    place = tuple(evidence.cards[number].outline for number in mates)
    read = tuple(card.as_read() for card in cards if not card.gone)
    match breach.move:
        case moves.MoveTo(field) if isinstance(refusal := breach.refusal, refusals.FieldNotReached):
            culprits = view.fields[field : field + 1]
            place = tuple(
                outline
                for each in refusal.reached
                if refusal.dice
                for outline in view.fields[each : each + 1]
            )
            named = name_fields(state, field, refusal.reached)
            remedies = [Remedy(RemedyKind.MOVE_TOWER, player, fields=refusal.reached, named_fields=named)]
        case moves.Lay(groups):
            laid = tuple(card for group in groups for card in group)
            extra = isinstance(breach.refusal, refusals.AlreadyLaid)
            remedies = [
                Remedy(RemedyKind.TAKE_FROM_GROUP, player, laid, player)
                if extra
                else Remedy(RemedyKind.TAKE_LEVEL, player, laid)
            ]
        case moves.Add(card, owner):
            remedies = [Remedy(RemedyKind.TAKE_FROM_GROUP, player, (card.plain,), owner)]
        case moves.PickUp(card, owner, _, Card() as replacement):
            remedies = [
                Remedy(RemedyKind.TAKE_FROM_GROUP, player, (replacement,), owner),
                Remedy(RemedyKind.RETURN_TO_GROUP, player, (card.plain,), owner),
            ]
        case moves.PickUp(card, owner):
            gone = tuple(each.belief.best or card.plain for each in cards)
            remedies = [Remedy(RemedyKind.RETURN_TO_GROUP, player, gone, owner)]
        case moves.Discard(_, by, pile) if top := evidence.top(breach.id):
            culprits = place = (top.outline,)
            read = (ReadCard(top.id, top.belief.best, top.outline),)
            remedies = [
                Remedy(
                    RemedyKind.TAKE_FROM_PILE,
                    player,
                    tuple(filter(None, [top.belief.best])),
                    by or pile or "",
                )
            ]
        case moves.PlaySkip(target):
            culprits = place = evidence.seats[seat_of(state.player(target))].lying(SKIP, evidence.now)
            remedies = [Remedy(RemedyKind.TAKE_SKIP, player, (SKIP,), target)]
        case _:
            remedies = []
    return Foul(player, breach.move, breach.refusal, tuple(remedies), culprits, place, read, breach.id)
