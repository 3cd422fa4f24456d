"""The Kivy touchscreen."""
