"""Fouls, the camera's questions, and what the camera misread."""

from collections.abc import Callable
from functools import partial
from typing import Any

from kivy.uix.widget import Widget

from companion.live.pictures import FoulPicture, TablePicture
from companion.presenter import commands
from companion.presenter.views import FoulView, GameView, Mood, Notice, QuestionView, TrackView
from companion.referee.ruling import Foul, ReadCard, Topic
from companion.rules import Card, faults
from companion.table.geometry import middle
from companion.table.outlines import contains, overlap
from companion.ui.kit.banner import Banner
from companion.ui.kit.boxes import Column, Drawing, Row, Text, bar, grid, in_rows, sized
from companion.ui.kit.buttons import Button
from companion.ui.kit.pen import Box, Pen
from companion.ui.kit.picture import PictureView
from companion.ui.kit.pieces import draw_cards, draw_stone
from companion.ui.kit.scroll import FittedRows
from companion.ui.models.deck_choice import DeckChoice
from companion.ui.models.photo import Outlined, ShownPhoto
from companion.ui.page import TitledPage
from companion.ui.screens.card_picker import CardPicker
from companion.ui.screens.dialogs import closing, tell_trouble
from companion.ui.screens.misread import Misread
from companion.ui.screens.track import TrackDrawing, distance_text
from companion.ui.shell import Shell
from companion.ui.theme import GOLD, MOOD_FILLS, TOUCH, faded, ink_on, u
from companion.wording.language import _


def foul_scene(
    shell: Shell, foul: FoulView, seen: FoulPicture | None, photo: ShownPhoto | None
) -> tuple[list[Widget], list[Widget]]:
    """What is shown, and the buttons."""
    send, (put_right, let_stand) = shell.services.game.send, foul.offers
    steps = "\n".join(f"{n}. {text}" if len(foul.steps) > 1 else text for n, text in enumerate(foul.steps, 1))
    words = Column(
        Drawing(partial(_draw_foul, foul=foul), size_hint_y=2.3 if len(steps) < 70 else 1.5),
        Banner(Notice("", steps, icon="undo")) if steps else None,
        gap=4,
    )
    track = _track(shell, foul.track, size_hint_y=1.5) if foul.track else None
    evidence = [_picture_of(foul, seen, photo) if seen else None, track]
    picture = Column(*evidence, gap=4) if any(evidence) else None
    if not shell.wide:
        words.size_hint_y = 0.9 if all(evidence) else 1.2
    buttons: list[Widget] = [
        Button(put_right.text, partial(send, commands.PutRight, foul.id), fill=GOLD, points=17),
        Button(_("The camera misread"), partial(_misread, shell, foul, seen), points=17),
        Button(let_stand.text, partial(send, commands.LetStand, foul.id), points=17),
    ]
    return [(Row if shell.wide else Column)(picture, words, gap=6)], buttons


def _draw_foul(pen: Pen, box: Box, foul: FoulView) -> None:
    """One sentence in large type, and the rule behind it in small."""
    fill = MOOD_FILLS[foul.mood]
    ink = ink_on(fill)
    pen.box(box, fill)
    head, body = box.inset(u(12), u(8)).cut_top(u(44), u(2))
    left, head = head.cut_left(u(42), u(10))
    pen.disc(left.middle, u(42), ink)
    pen.icon("cross" if foul.mood is Mood.BAD else "bulb", left.middle, u(28), fill)
    pen.text(foul.title, head, 36, ink, bold=True, align="left")
    text = body.cut_top(0.58 * body.height)[0] if foul.reason else body
    taken = pen.text(foul.text, text, 29, ink, bold=True, align="left", top=True)
    pen.text(foul.reason, body.cut_top(taken.height, u(2))[1], 17, faded(ink, 0.92), align="left", top=True)


def _track(shell: Shell, track: TrackView, **properties: Any) -> Widget:
    return TrackDrawing(track, shell.services.preferences.table, shell.services.game.symbols, **properties)


def _picture_of(foul: FoulView, seen: FoulPicture, photo: ShownPhoto | None) -> Widget:
    cards = [Outlined(card.outline, card.card) for card in seen.cards]
    marks = [*cards, *(Outlined(outline, None, foul.mood, named=False) for outline in foul.culprits)]
    if foul.track and foul.culprits:
        # Fields lie so close together that a badge would cover the next one.
        return PictureView(photo, marks, focus=middle(foul.culprits[0]), badges=False)
    return PictureView(photo, marks)


def question_scene(shell: Shell, view: GameView, question: QuestionView) -> tuple[list[Widget], list[Widget]]:
    players = {player.name: player for player in view.players}

    def paint_card(pen: Pen, box: Box, card: Card) -> None:
        draw_cards(pen, box.inset(u(4)), [card])

    def paint_player(pen: Pen, box: Box, name: str) -> None:
        left, rest = box.cut_left(u(44), u(6))
        draw_stone(pen, left.middle, u(42), players[name].colour, players[name].symbol)
        pen.text(name, rest, 26, bold=True, align="left")

    buttons = []
    for index, offer in enumerate(question.offers):
        paint = partial(paint_player, name=offer.text) if offer.text in players else None
        paint = partial(paint_card, card=offer.card) if offer.card else paint
        answer = partial(_answer, shell, question.id, offer.card, commands.AnswerQuestion, index)
        buttons.append(Button(offer.text, answer, offer.icon, points=24, paint=paint))
    if question.takes_any_card:
        buttons.append(Button(_("Another card"), partial(_pick_card, shell, view, question), points=24))
    keys = grid(buttons, min(len(buttons), (3 if shell.wide else 2) if len(buttons) <= 9 else 5), gap=4)
    asked = Banner(Notice(question.text, "", Mood.DOUBT))
    if question.track:
        return [bar(asked, height=64), _track(shell, question.track, size_hint_y=3), keys], []
    card = Drawing(partial(draw_cards, cards=[question.card])) if question.card else None
    return [bar(asked, card and sized(card, width=72), height=104), keys], []


class TowerMisread(TitledPage):
    """Either the dice were misread, or the tower stands on one of the fields that they reach."""

    def __init__(self, shell: Shell, foul: int, track: TrackView) -> None:
        super().__init__(shell)
        self._foul, self._track = foul, track

    def title(self) -> str:
        return _("What did the camera misread?")

    def content(self) -> list[Widget | None]:
        send = partial(closing, self, self.shell.services.game.send)
        fields = [
            Button(
                distance_text(each.steps, signed=True),
                partial(send, commands.CorrectTower, self._foul, each.field),
                each.action.value,
                name=f"field {each.field}",
                points=24,
            )
            for each in self._track.reached
        ]
        answers = Column(
            sized(
                Button(_("The dice"), partial(send, commands.CorrectReading, self._foul), "die", points=24),
                height=70,
            ),
            sized(Text(_("Or the tower. It really stands here:"), 20), height=44),
            FittedRows(in_rows(fields, 2 if len(fields) <= 4 else 3), TOUCH, 90),
        )
        track = _track(self.shell, self._track, all_labelled=True)
        return [self.split(Column(track), answers, 0.56 if self.wide else 0.42)]


def _misread(shell: Shell, shown: FoulView, seen: FoulPicture | None) -> None:
    game = shell.services.game
    foul = next((each for each in (game.ruling.fouls if game.ruling else ()) if each.id == shown.id), None)
    if foul is None or game.view is None:
        return
    if shown.track:
        shell.open(TowerMisread(shell, foul.id, shown.track))
    elif foul.cards:
        shell.open(_card_misread(shell, game.view, foul, seen))
    else:
        # A Skip that is not there, or a gap that is none: the move did not happen.
        game.send(commands.PutRight, foul.id)


def _card_misread(shell: Shell, view: GameView, foul: Foul, seen: FoulPicture | None) -> Misread:
    def correct(read: ReadCard, card: Card | None) -> None:
        shell.services.game.send(commands.CorrectReading, foul.id, read.id, card)
        pictured = next((each for each in seen.cards if each.id == read.id), None) if seen else None
        if seen and pictured and card and card != read.card:
            shell.services.learn_card(seen.picture, pictured.outline, card, partial(tell_trouble, shell))

    blamed = (
        card for card in foul.cards if any(contains(each, middle(card.outline)) for each in foul.culprits)
    )
    exact = (card for card in foul.cards if card.outline in foul.culprits)
    chosen = next(exact, None) or next(blamed, foul.cards[0])
    deck = DeckChoice.of(view.state.setup, near=chosen.card)
    is_one_short = isinstance(foul.refusal, faults.TooShort) and foul.refusal.missing == 1
    overlooked = partial(shell.services.game.send, commands.CorrectReading, foul.id) if is_one_short else None
    return Misread(shell, foul.cards, chosen, deck, correct, or_none=True, overlooked=overlooked)


def _pick_card(shell: Shell, view: GameView, question: QuestionView) -> None:
    def picked(card: Card | None) -> None:
        _answer(shell, question.id, card, commands.NameCard, card)

    shell.open(CardPicker(shell, _("Which card was it?"), DeckChoice.of(view.state.setup), picked))


def _answer(
    shell: Shell,
    question_id: int,
    card: Card | None,
    command: Callable[..., commands.Command],
    answer: object,
) -> None:
    """A `card` that the players had to name is learned, like one that they corrected."""
    services, failed = shell.services, partial(tell_trouble, shell)
    question = next((each for each in services.game.snapshot.questions if each.id == question_id), None)
    if card and question and question.topic is Topic.WHICH_CARD:
        [outline] = question.place

        def learn(table: TablePicture | None) -> None:
            if table and not any(overlap(outline, arm) for arm in table.view.hidden):
                services.learn_card(table.picture, outline, card, failed)

        services.jobs.wait_for(services.game.live.table_picture(), learn, failed)
    services.game.send(command, question_id, answer)
