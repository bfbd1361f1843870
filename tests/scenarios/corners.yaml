# The pack of corners.scenario.
extends: arena

models:
  cart: {dummy_id: 1, bounds: {max_y: 2777}}

skills:
  zap:
    cast_ms: 0
    range_mm: 9000
    damage: 7
    sections: [{launch_ms: 0, land_ms: 0}, {launch_ms: 100, land_ms: 0}]
  vigour:
    type: passive
    effects:
      - {heal: 3, to: self}
