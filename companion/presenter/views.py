"""What a front end shows. All of it is frozen and encodes to JSON, and its words are the listener's."""

from enum import StrEnum, auto

from msgspec import Struct

from companion.presenter.commands import Command
from companion.presenter.events import Event
from companion.rules.cards import Card
from companion.rules.levels import Level
from companion.rules.state import State
from companion.rules.track import Action
from companion.table.geometry import Outline


class SceneKind(StrEnum):
    """What matters most now. Of those that hold, the first is shown."""

    VICTORY = auto()
    PAUSE = auto()
    FOUL = auto()
    QUESTION = auto()
    ROUND_END = auto()
    LEVEL_TO_ASK = auto()
    LEVELS_ONLY = auto()
    TURN = auto()


class Mood(StrEnum):
    PLAIN = auto()
    GOOD = auto()
    BAD = auto()
    DOUBT = auto()


class Notice(Struct, frozen=True):
    title: str = ""
    text: str = ""
    mood: Mood = Mood.PLAIN
    icon: str = ""


class Headline(Struct, frozen=True):
    """`player` is whom it is about. Where `title` addresses them, others' phones show `title_for_others`."""

    title: str
    text: str = ""
    player: str | None = None
    title_for_others: str = ""


class PlayerView(Struct, frozen=True):
    """`number` is the rung of the ladder, and `start` the one that the player began on.

    `level` is None at the wreath and until it is entered, and `hand` where only the levels are tracked.
    """

    name: str
    colour: str
    symbol: str | None
    number: int
    start: int
    level: Level | None
    level_text: str
    laid: bool
    hand: int | None
    skipped: bool
    in_turn: bool
    field: int | None


class GroupView(Struct, frozen=True):
    """`number` counts the owner's groups from 0. It is None while a group is being laid."""

    owner: str
    colour: str
    number: int | None
    cards: tuple[Card | None, ...]
    accepts: str = ""
    takes: tuple[Card, ...] = ()


class FieldView(Struct, frozen=True):
    """The real board has no numbers: players know a field by its action and the `steps` to it."""

    field: int
    steps: int
    action: Action
    name: str
    text: str


class TrackView(Struct, frozen=True):
    """`towers` are fields with colours. `dice` is empty before the roll, and None is an unseen die."""

    actions: tuple[Action | None, ...]
    towers: tuple[tuple[int, str], ...]
    reached: tuple[FieldView, ...] = ()
    dice: tuple[int | None, ...] | None = None
    # Where a misplaced tower stands. The steps to `reached` then count from there, and back if negative.
    wrong: int | None = None


class Form(StrEnum):
    """A move that takes more than one tap."""

    DICE = auto()
    FIELD = auto()
    LAY = auto()
    ADD = auto()
    SKIP = auto()
    MASTER = auto()


class Offer(Struct, frozen=True):
    """A button. It sends `command`, or opens `form`. Where a form is only a list, that is `choices`."""

    text: str
    icon: str = ""
    command: Command | None = None
    form: Form | None = None
    choices: "tuple[Offer, ...]" = ()
    detail: str = ""
    main: bool = False
    card: Card | None = None


class FoulView(Struct, frozen=True):
    """`picture` is a JPEG of the place, with the culprits marked and whatever an arm covers blanked."""

    id: int
    player: str | None
    title: str
    text: str
    steps: tuple[str, ...]
    mood: Mood
    picture: bytes | None
    track: TrackView | None
    offers: tuple[Offer, ...]
    # The rule behind it, for smaller type.
    reason: str = ""
    # What is marked in the picture.
    culprits: tuple[Outline, ...] = ()


class QuestionView(Struct, frozen=True):
    id: int
    player: str | None
    text: str
    card: Card | None
    track: TrackView | None
    offers: tuple[Offer, ...]
    # Whether `NameCard` answers it too.
    takes_any_card: bool


class AdvanceView(Struct, frozen=True):
    name: str
    colour: str
    before: int
    after: int
    text: str


class RoundView(Struct, frozen=True):
    title: str
    advances: tuple[AdvanceView, ...]
    advice: str
    provisional: bool
    offers: tuple[Offer, ...]


class Tip(Struct, frozen=True):
    """A lesson of the guided game. It is pictured by `pattern`, or else by `icon`."""

    title: str
    text: str
    icon: str
    pattern: Level | None
    offer: Offer


class LevelQuestion(Struct, frozen=True):
    """A player has reached a level that nobody has entered."""

    side: int
    number: int
    title: str


class GameView(Struct, frozen=True):
    """`goal` is the last level of this game; a winner is on rung 9 whatever it is.

    `offers` are the moves of the player in turn.
    """

    revision: int
    # It rises whenever another game is opened.
    opening: int
    game_id: int | None
    state: State
    scene: SceneKind
    headline: Headline
    goal: int
    players: tuple[PlayerView, ...]
    groups: tuple[GroupView, ...]
    track: TrackView | None
    offers: tuple[Offer, ...]
    # The one thing that matters most beside the turn, and what the camera is doing.
    notice: Notice | None
    status: Notice
    # In a guided game, the rule that has just come up for the first time.
    tip: Tip | None
    explained: tuple[str, ...]
    foul: FoulView | None
    question: QuestionView | None
    round_end: RoundView | None
    level_question: LevelQuestion | None
    # Whether the camera follows the player in turn, who then needs no buttons.
    camera_leads: bool
    levels_only: bool
    gentle: bool
    can_undo: bool


class Update(Struct, frozen=True):
    """The game as it is now, or None without one, and what has happened since the last update."""

    game: GameView | None
    events: tuple[Event, ...] = ()
    storage_warning: str | None = None
