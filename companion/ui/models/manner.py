"""Keeps the presenter and the settings in step."""

from companion.presenter.situation import Manner
from companion.store.settings import Settings
from companion.ui.models.game import ShownGame
from companion.ui.models.preferences import Preferences


def manner_of(settings: Settings) -> Manner:
    return Manner(settings.levels_only, settings.gentle, settings.guided, settings.explained)


def keep_in_step(game: ShownGame, preferences: Preferences) -> None:
    """The settings say how the table is accompanied, and remember how far the guided game has come."""

    def follow_settings() -> None:
        game.listener.speak(preferences.settings.language)
        game.presenter.set_manner(manner_of(preferences.settings))

    def follow_game() -> None:
        settings = preferences.settings
        if not (settings.guided and game.view):
            return
        if new := sorted({*game.view.explained} - {*settings.explained}):
            preferences.change(explained=(*settings.explained, *new))

    preferences.listeners.append(follow_settings)
    game.listeners.append(follow_game)
