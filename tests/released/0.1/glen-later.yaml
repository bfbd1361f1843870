# What glen.scenario reloads.
extends: ./glen
skills: {lob: {damage: 23}}
