"""Our own drawings, made without Kivy."""
