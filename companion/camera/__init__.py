"""Frames from picamera2, USB and files."""
