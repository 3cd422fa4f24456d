"""Our own drawings and sounds, made without Kivy."""
