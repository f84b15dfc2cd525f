"""Ranking a class's bots. Each entrant plays the same deals against the same rivals, in its own processes.

Entrants never meet, so the cost grows in step with the class, and none can change another's figures.
"""
