"""How well the referee follows whole games, with a scripted player who answers its questions truthfully."""
