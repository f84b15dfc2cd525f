"""Cinquillo for other frameworks: `cinquillo.envs.pettingzoo` and `cinquillo.envs.openspiel`."""
