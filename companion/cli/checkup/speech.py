"""Checks the voice and the loudspeaker. A game needs neither, so nothing here is worse than a warning."""

import os
from collections.abc import Iterator
from contextlib import closing

from companion.cli.checkup.finding import Finding, Severity
from companion.store.settings import load_settings
from companion.voice.chimes import chime
from companion.voice.piper import Piper
from companion.voice.programs import SoundError
from companion.voice.sound import Sound
from companion.voice.sound_cards import likeliest_card
from companion.voice.speaker import Speaker, installed_player
from companion.voice.synthesis import Synthesiser
from companion.wording.language import _, speaking

INSTALL = "Run the installer again, or see docs/speech.md."


def check_speech() -> Iterator[Finding]:
    settings = load_settings().settings
    if not settings.sound:
        yield Finding("speech", Severity.SKIPPED, "Sound is switched off in the settings.")
        return
    with speaking(settings.language), closing(Synthesiser(settings.language)) as synthesiser:
        sounds = list(synthesiser.sounds(_("Hello! This is Level 8.")))
        yield _voice(synthesiser)
    yield _speaker(sounds or [chime("good")])


def _voice(synthesiser: Synthesiser) -> Finding:
    engine = synthesiser.engine
    speaks = f"{engine.name} speaks." if engine else "Nothing can speak, so there are only chimes."
    if synthesiser.failures:
        return Finding("speech", Severity.WARNING, f"{synthesiser.failures[0]}. {speaks}", INSTALL)
    if engine is None:
        return Finding("speech", Severity.WARNING, speaks, "Install the package espeak-ng.")
    if not isinstance(engine, Piper):
        speaks += " Piper would sound more natural: see docs/speech.md."
    return Finding("speech", Severity.OK, speaks)


def _speaker(sounds: list[Sound]) -> Finding:
    if (player := installed_player()) is None:
        return Finding(
            "speaker", Severity.WARNING, "No program can play sound.", "Install the package alsa-utils."
        )
    try:
        Speaker(player).play(sounds)
    except SoundError as error:
        remedy = "Plug in a USB speaker, and check that this user is in the group audio."
        return Finding("speaker", Severity.WARNING, f"{error}.", remedy)
    card = likeliest_card()
    name = os.environ.get("ALSA_CARD") or (card.name if card else "default")
    detail = f"A test was played on the sound card {name}, or by the desktop. alsamixer sets the volume."
    return Finding("speaker", Severity.OK, detail)
