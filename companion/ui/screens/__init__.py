"""The screens. Each lays out its frame in the .kv file beside it and fills it from a model."""
