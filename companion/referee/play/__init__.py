"""What people do: the ways in which a hypothesis can go on, priced by `priors` and by what the camera saw.

In this package `h` is a hypothesis, and `now` the evidence window.
"""
