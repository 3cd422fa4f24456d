"""Views of what interrupts play: a foul, a question, and the end of a round."""

from functools import lru_cache

from msgspec.structs import replace

from companion.live.pictures import FoulPicture
from companion.presenter import commands
from companion.presenter.fields import misplaced_view, reaches_of, track_view
from companion.presenter.hints import foul_words, marks_for_hint
from companion.presenter.players import stone_colours
from companion.presenter.situation import Situation
from companion.presenter.views import AdvanceView, FoulView, Mood, Offer, QuestionView, RoundView
from companion.referee.ruling import Foul, Option, Question, Ruling
from companion.rules import Card, State, apply, moves, refusals
from companion.wording.language import _
from companion.wording.moves import advance_text
from companion.wording.rulings import option_text, question_text


def foul_view(situation: Situation, state: State, foul: Foul) -> FoulView:
    revision, gentle = situation.snapshot.state_id, situation.manner.gentle
    picture, track = situation.snapshot.pictures.get(foul.id), None
    if isinstance(refusal := foul.refusal, refusals.FieldNotReached):
        track = misplaced_view(state, foul.player, refusal.field, refusal.reached)
        track = replace(track, dice=refusal.dice or (None, None))
    words = foul_words(foul, state, gentle)
    if picture and words.hinted is not None:
        picture = _with_marks_on(picture, words.hinted)
    return FoulView(
        foul.id,
        foul.player or None,
        _("A hint") if gentle else _("Foul"),
        words.text,
        words.steps,
        Mood.DOUBT if gentle else Mood.BAD,
        picture.marked if picture else None,
        track,
        (
            Offer(_("We have put it right"), "tick", commands.PutRight(revision, foul.id), main=True),
            Offer(_("Let it stand"), "next", commands.LetStand(revision, foul.id)),
        ),
        words.reason,
        picture.culprits if picture else (),
    )


@lru_cache(maxsize=1)
def _with_marks_on(picture: FoulPicture, cards: frozenset[Card]) -> FoulPicture:
    """Kept, since every view would encode it again."""
    named = [each.outline for each in picture.cards if each.card and each.card.plain in cards]
    return FoulPicture(picture.picture, marks_for_hint(named, picture.culprits), picture.cards)


def question_view(revision: int, state: State, question: Question) -> QuestionView:
    signs: dict[Option, str] = {each.field: each.action.value for each in question.named_fields}
    offers = (
        Offer(
            option_text(question, option),
            signs.get(option, ""),
            commands.AnswerQuestion(revision, question.id, index),
            card=option if isinstance(option, Card) else None,
        )
        for index, option in enumerate(question.options)
    )
    track = track_view(state, reaches_of(question.named_fields)) if question.named_fields else None
    return QuestionView(
        question.id,
        question.player or None,
        question_text(question),
        question.card,
        track,
        tuple(offers),
        question.takes_any_card,
    )


def round_view(revision: int, ruling: Ruling) -> RoundView | None:
    state, result = ruling.state, ruling.going_out or ruling.state.last_round
    if result is None:
        return None
    colours = stone_colours(state)
    title = _("{name} is out!").format(name=result.out) if result.out else _("The round is over")
    if state.setup.has_board:
        advice = _("Move your level indicator and level stone to the gold number.")
    else:
        advice = _("Slide your level indicator to the gold number.")
    after = apply(state, moves.EndRound(result.out)) if ruling.going_out else state
    if isinstance(after, State) and not after.winner:
        advice += " " + deal_text(after)
    advances = tuple(
        AdvanceView(each.name, colours[each.name], each.before, each.after, advance_text(each))
        for each in result.advances
        if each.name in colours
    )
    offers = [Offer(_("Next round"), "next", commands.NextRound(revision), main=True)]
    if ruling.going_out:
        offers = [
            Offer(_("Not out"), "", commands.NotOut(revision)),
            Offer(_("Correct!"), "tick", commands.ConfirmRound(revision), main=True),
        ]
    return RoundView(title, advances, advice, ruling.going_out is not None, tuple(offers))


def deal_text(state: State) -> str:
    return _("{dealer} deals, and {first} begins.").format(
        dealer=state.dealer, first=state.left_of(state.dealer).name
    )
