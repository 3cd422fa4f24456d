"""A player's word outranks the camera."""

from companion.referee.evidence.board import Stand
from companion.referee.evidence.record import Evidence, FoulAnswer
from companion.rules.cards import Card


def name_card(evidence: Evidence, number: int, card: Card | None) -> None:
    """A card in a row or on a pile is really `card`, or none."""
    if followed := evidence.cards.get(number):
        followed.dismissed = card is None
        if card:
            followed.looks.name(card)
    elif (top := evidence.top(number)) and top.looks and card:
        top.looks.name(card)
    else:
        evidence.words[number] = FoulAnswer.PUT_RIGHT


def name_field(evidence: Evidence, number: int, field: int) -> None:
    if stand := _stand(evidence, number):
        stand.fields, stand.named = (field,), True


def distrust_dice(evidence: Evidence, number: int) -> None:
    """The roll before that stand was misread."""
    stand = _stand(evidence, number)
    for throw in [each for each in evidence.dice.throws if stand and each.span.at <= stand.span.at][-1:]:
        throw.values, throw.doubt = (), 1.0


def _stand(evidence: Evidence, number: int) -> Stand | None:
    return next(
        (each for tower in evidence.towers.values() for each in tower.stands if each.id == number), None
    )
