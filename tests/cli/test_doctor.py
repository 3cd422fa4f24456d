import json
import shutil

import cv2
import pytest
from click.testing import CliRunner
from PIL import Image

from companion.cli import display, doctor
from companion.cli.checkup import machine, models
from companion.cli.checkup.sample import sample_scene
from companion.errors import BadInputError
from companion.resources import MODELS
from companion.sim.studio import Setup, Studio
from companion.store.boxes import GameBox
from companion.store.settings import Settings, save_settings
from companion.vision import checksums, network
from companion.vision.checksums import damaged_models
from tests.store.samples import fill_the_disk


def examine(check, *options):
    """The last finding of each name."""
    done = CliRunner().invoke(
        doctor.command, ["--json", "--only", check, *map(str, options)], catch_exceptions=False
    )
    findings = json.loads(done.stdout)
    assert all(finding["remedy"] for finding in findings if finding["state"] in ("warning", "problem"))
    return {finding["check"]: finding for finding in findings}


def states(check, *options):
    return {name: finding["state"] for name, finding in examine(check, *options).items()}


def put(root, files):
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text)


@pytest.fixture
def system(tmp_path, monkeypatch):
    """An empty /sys, no vcgencmd and no desktop."""
    monkeypatch.setattr(machine, "SYSTEM", tmp_path)
    monkeypatch.setattr(machine, "GRAPHICS", tmp_path / "dri")
    monkeypatch.setattr(display, "CONNECTORS", tmp_path / "class/drm")
    monkeypatch.setenv("PATH", str(tmp_path))
    for name in ("DISPLAY", "SDL_VIDEODRIVER"):
        monkeypatch.delenv(name, raising=False)
    return tmp_path


@pytest.fixture(scope="module")
def table():
    studio = Studio(Setup(2, board=False))
    return studio.picture(sample_scene(2)), studio.places.px_per_mm


@pytest.fixture
def photo(tmp_path):
    def save(picture):
        cv2.imwrite(str(tmp_path / "table.jpg"), picture)
        return tmp_path / "table.jpg"

    return save


def test_the_whole_command_on_a_machine_with_no_such_camera_and_no_screen(level8):
    done = level8("doctor", "--camera", "usb:999", env={"SDL_VIDEODRIVER": "x11", "DISPLAY": None})
    assert (done.returncode, done.stderr) == (1, "")
    for words in ("No camera was found", "No screen was found", "checksums are right", "are read right"):
        assert words in done.stdout


def test_a_good_picture_and_its_scale(table, photo, tmp_path):
    picture, px_per_mm = table
    findings = examine("camera", "--camera", photo(picture), "--save", tmp_path / "kept.png")
    assert [(name, finding["state"]) for name, finding in findings.items()] == [
        (name, "ok") for name in ("camera", "scale", "focus", "light")
    ]
    assert float(findings["scale"]["detail"].split()[0]) == pytest.approx(px_per_mm, rel=0.08)
    assert cv2.imread(str(tmp_path / "kept.png")).shape == picture.shape


@pytest.mark.parametrize(
    ("spoil", "check", "state"),
    [
        (lambda picture, scale: picture // 6, "light", "problem"),
        (lambda picture, scale: cv2.GaussianBlur(picture, (0, 0), 1.5 * scale), "focus", "problem"),
        (
            lambda picture, scale: cv2.resize(picture, None, fx=1.25 / scale, fy=1.25 / scale),
            "scale",
            "problem",
        ),
        (
            lambda picture, scale: cv2.circle(picture.copy(), (200, 200), 120, (255,) * 3, -1),
            "light",
            "warning",
        ),
        (lambda picture, scale: picture[:200, :200], "scale", "warning"),
        (lambda picture, scale: picture[:, ::-1], "mirror", "warning"),
    ],
    ids=["dark", "blurred", "far", "glare", "no cards", "mirrored"],
)
def test_a_flawed_picture(table, photo, spoil, check, state):
    assert states("camera", "--camera", photo(spoil(*table)))[check] == state


def test_the_camera_in_the_settings():
    save_settings(Settings(camera="none"))
    assert states("camera") == {"camera": "skipped"}
    save_settings(Settings(camera="gone.mp4", boxes=(GameBox(deck="gone"),)))
    assert states("camera") == {"camera": "problem"}


def test_the_shipped_models_match_their_checksums():
    assert damaged_models() == [], "after changing a model, run: make checksums"


def test_a_changed_bit_a_lost_model_and_lost_checksums_are_found(tmp_path, monkeypatch):
    folder = shutil.copytree(MODELS, tmp_path / "models")
    monkeypatch.setattr(models, "damaged_models", lambda: damaged_models(folder))
    content = bytearray((folder / "reader.onnx").read_bytes())
    content[len(content) // 2] ^= 1
    (folder / "reader.onnx").write_bytes(content)
    (folder / "finder.onnx").unlink()
    assert examine("models")["models"]["detail"] == "Missing or damaged: finder.onnx, reader.onnx."
    for module in (checksums, network):
        monkeypatch.setattr(module, "MODELS", folder)
    for name in ("reader", "finder"):
        with pytest.raises(BadInputError, match=rf"{name}\.onnx is missing or damaged"):
            network.Network(name)
    (folder / "SHA256SUMS").unlink()
    assert states("models") == {"models": "problem"}


def test_the_built_in_picture_catches_a_model_that_runs_but_misreads(tmp_path, monkeypatch):
    onnx = pytest.importorskip("onnx")
    model = onnx.load(MODELS / "reader.onnx")
    weights = max(model.graph.initializer, key=lambda tensor: len(tensor.raw_data))
    weights.raw_data = bytes(len(weights.raw_data))
    onnx.save(model, tmp_path / "reader.onnx")
    monkeypatch.setenv("LEVEL8_MODELS", str(tmp_path))
    assert "cards are misread" in examine("models")["models"]["detail"]


@pytest.mark.parametrize(
    ("name", "state"),
    [("settings.json", "warning"), ("decks/Ours.json", "problem"), ("games.sqlite", "problem")],
)
def test_a_damaged_file_is_named(home, name, state):
    assert states("storage") == {"storage": "ok"}
    put(home, {name: "damaged " * 100})
    finding = examine("storage")["storage"]
    assert finding["state"] == state
    assert name.split(".")[0] in finding["detail"]


def test_a_full_disk(monkeypatch):
    fill_the_disk(monkeypatch)
    assert "the disk is full" in examine("storage")["storage"]["detail"]


def test_the_display(system, monkeypatch):
    put(system, {"class/drm/card1-HDMI-A-1/status": "disconnected\n"})
    assert states("display") == {"display": "problem"}
    put(system, {"class/drm/card2-DSI-1/status": "connected\n", "class/drm/card2-DSI-1/modes": "720x1280\n"})
    assert states("display") == {"display": "warning"}
    put(system, {"class/input/input4/properties": "2\n"})
    assert examine("display")["display"]["detail"] == "KMSDRM, DSI-1, 720x1280, with touch."
    monkeypatch.setenv("DISPLAY", ":0")
    assert display.find_display().driver == "x11"
    monkeypatch.setenv("SDL_VIDEODRIVER", "offscreen")
    assert "invisible" in examine("display")["display"]["detail"]


@pytest.mark.parametrize(
    ("millidegrees", "throttled", "heat", "power"),
    [
        (52_000, "0x0", "ok", "ok"),
        (74_000, "0x50000", "warning", "warning"),
        (83_500, "0x50005", "problem", "problem"),
        (52_000, "0x80000", "warning", "ok"),
    ],
)
def test_heat_and_power_as_a_pi_reports_them(system, millidegrees, throttled, heat, power):
    put(system, {"class/thermal/thermal_zone0/temp": f"{millidegrees}\n"})
    put(system, {"vcgencmd": f"#!/bin/sh\necho throttled={throttled}\n"})
    (system / "vcgencmd").chmod(0o755)
    assert states("heat", "--only", "power") == {"heat": heat, "power": power}


def test_heat_and_power_without_vcgencmd(system):
    assert states("heat", "--only", "power") == {"heat": "skipped", "power": "skipped"}
    put(system, {"class/hwmon/hwmon1/name": "rpi_volt\n", "class/hwmon/hwmon1/in0_lcrit_alarm": "1\n"})
    assert states("power") == {"power": "problem"}


def test_the_picture_is_saved_through_a_link(level8, tmp_path):
    Image.new("RGB", (64, 48)).save(photo := tmp_path / "table.png")
    (link := tmp_path / "link.png").symlink_to("kept.png")
    level8("doctor", "--only", "camera", "--camera", photo, "--save", link)
    assert link.is_symlink() and Image.open(link).size == (64, 48)
