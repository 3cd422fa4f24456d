"""What is wrong with the camera, and what to do about it."""

from companion.camera.protocol import CameraError, CameraTrouble
from companion.wording.language import _


def advice(error: CameraError) -> str:
    return f"{trouble(error)} {remedy(error)}"


def trouble(error: CameraError) -> str:
    return {
        CameraTrouble.MISSING: _("No camera was found."),
        CameraTrouble.BUSY: _("Another program is using the camera."),
        CameraTrouble.HANGING: _("The camera has stopped sending pictures."),
        CameraTrouble.FORBIDDEN: _("This user may not use the camera."),
        CameraTrouble.NO_LIBRARY: _("The Pi's camera software cannot be loaded ({detail})."),
        CameraTrouble.NO_MEMORY: _("There is too little memory for the camera."),
        CameraTrouble.UNREADABLE: _("A picture could not be read ({detail})."),
        CameraTrouble.UNREACHABLE: _("The camera at {detail} does not answer."),
        CameraTrouble.PASSWORD: _("The camera at {detail} asks for another user name or password."),
        CameraTrouble.NO_STREAM: _("There is no MJPEG stream at {detail}."),
        CameraTrouble.FAILED: _("The camera does not work ({detail})."),
    }[error.trouble].format(detail=error.detail)


def remedy(error: CameraError) -> str:
    cables = _("Plug a USB camera in again. For a ribbon cable, switch the Pi off and check both ends.")
    return {
        CameraTrouble.MISSING: cables,
        CameraTrouble.BUSY: _("Close that program, or restart the Pi."),
        CameraTrouble.HANGING: cables,
        CameraTrouble.FORBIDDEN: _("Run the installer again, then restart the Pi."),
        CameraTrouble.NO_LIBRARY: _("Run the installer again, then restart the Pi."),
        CameraTrouble.NO_MEMORY: _("Close other programs, or restart the Pi."),
        CameraTrouble.UNREADABLE: _("It is left out."),
        CameraTrouble.UNREACHABLE: _("Check that its app is running, and that it is on the same network."),
        CameraTrouble.PASSWORD: _("Enter those that are set in its app."),
        CameraTrouble.NO_STREAM: _("Its app shows the stream's address, which often ends in /video."),
        CameraTrouble.FAILED: cables,
    }[error.trouble]
