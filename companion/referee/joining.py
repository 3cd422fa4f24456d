"""The first look at a table: finding the game's place on it, at the start or after a restart."""

from companion.referee.case import Case
from companion.referee.level_reading import read_level
from companion.referee.memory.rows import Row
from companion.referee.memory.table import TICK
from companion.referee.rounds import Rounds
from companion.rules import moves
from companion.rules.groups import Group


def find_place(case: Case, rounds: Rounds) -> None:
    """What the table shows beyond the game is left for the search to explain."""
    journal, memory, state = case.journal, case.memory, case.journal.playing
    this_round = [line for line in journal.lines if line.before.round == state.round]
    journal.opened = memory.now - TICK
    for line in this_round:
        line.at, line.awaited = journal.opened, False
    begun = any(isinstance(line.move, moves.TurnMove) for line in this_round)
    for card in (card for row in memory.rows.rows for card in row.cards) if begun else ():
        # What the log does not hold was played after it.
        card.absent = max(card.absent, journal.opened)
    joined = not begun and state.round == 1 and any(each.hand for each in state.setup.players)
    for player in state.players:
        pile, placed = memory.pile(player), memory.placed(player)
        placed.known = len(placed.skips)
        pile.assume(player.pile)
        if joined or player.pile[-1:] == (None,):
            pile.account(unseen_beneath=True)
    dealt_only = all(memory.pile(each).top is None for each in state.players if each.name != state.dealer)
    if not begun and (dealt_only or not joined) and not journal.held:
        rounds.await_first_deal()
    if joined:
        _adopt_levels(case)
    _recall_squared_groups(case)


def _recall_squared_groups(case: Case) -> None:
    """A single card is all that shows of a squared-up group: one of its own, or one that was added since."""
    lying = case.survey(case.journal.playing)
    for key, group in lying.groups.items():
        rows = lying.rows[key] or [row for row in lying.loose.get(key[0], ()) if _goes_on(group, row)]
        if [len(row.cards) for row in rows] == [1]:
            top = rows[0].cards[0]
            number = lying.found[top][1].number if top in lying.found else top.card and top.card.number
            beneath = sorted(lying.missing[key], key=lambda card: -abs((card.number or 0) - (number or 0)))
            case.memory.rows.bury(rows[0], beneath)


def _goes_on(group: Group, row: Row) -> bool:
    top = row.cards[0]
    return bool(len(row.cards) == 1 and top.clear and top.card and isinstance(group.add(top.card), Group))


def _adopt_levels(case: Case) -> None:
    """The hands of a game that is joined were counted without the cards that lie already."""
    state = case.journal.state
    for name, rows in case.survey(state).loose.items():
        reading = read_level(state, name, rows, case.memory.view.px_per_mm)
        if reading and reading.laying.fit and not state.player(name).laid:
            groups = tuple(group.cards for group in reading.laying.fit.groups)
            case.journal.append(moves.SetGroups(name, groups), case.journal.opened)
