# The built-in pack: three forms on one small map.
# Lengths are millimetres, times are milliseconds, and angles are hundredths of a degree.

switch:
  windup_ms: 250
  switching_ms: 100
  recovery_ms: 150
  cooldown_ms: 300
  buffer_ms: 100
  windup_speed_percent: 50
  windup_floor_ms: 100
  cooldown_floor_ms: 150
  cost_floor: 1
  cues:
    windup: {gfx: gfx/switch/flicker.gfx, sfx: sfx/switch/tension}
    switching: {gfx: gfx/switch/warp.gfx, sfx: sfx/switch/warp}
    recovery: {gfx: gfx/switch/settle.gfx, sfx: sfx/switch/settle}
    changed: {gfx: gfx/switch/burst.gfx, sfx: sfx/switch/burst}
    interrupted: {gfx: gfx/switch/scatter.gfx, sfx: sfx/switch/snap}

energy:
  max: 100
  regen_per_s: 5

player:
  hp: 100
  body_radius_mm: 400
  base_form: human
  revives: true
  revive_ms: 3000

forms:
  human:
    speed_mm_per_s: 5000
    switch_cost: 20
    color: "#e9c46a"
    attack:
      {shape: sector, angle: 10000, range_mm: 3000,
       damage: 18, max_targets: 1, interval_ms: 400, strike_ms: 100}
    cues:
      changed: {sfx: sfx/form/human_sharp}
  wolf:
    speed_mm_per_s: 7000
    switch_cost: 20
    color: "#e5533d"
    attack:
      {shape: rect, width_mm: 1000, range_mm: 5000,
       damage: 22, max_targets: 3, interval_ms: 600, strike_ms: 100}
    cues:
      changed: {sfx: sfx/form/wolf_heavy}
  mist:
    speed_mm_per_s: 4000
    switch_cost: 20
    passes_grates: true
    color: "#7fb8f0"
    attack:
      {shape: circle, range_mm: 3800,
       damage: 8, max_targets: 20, interval_ms: 800, strike_ms: 100}
    cues:
      changed: {sfx: sfx/form/mist_ethereal}

default_map: arena

maps:
  arena:
    bounds: {min_x: -20000, min_z: -20000, max_x: 20000, max_z: 20000}
    # Two corners are fenced off, each by a wall and a grate.
    walls:
      - {min_x: 13200, min_z: 13200, max_x: 13700, max_z: 17700}
      - {min_x: -13700, min_z: -17700, max_x: -13200, max_z: -13200}
    grates:
      - {min_x: 13700, min_z: 13200, max_x: 17700, max_z: 13400}
      - {min_x: -17700, min_z: -13400, max_x: -13700, max_z: -13200}
    spawn_points:
      - {x: 0, z: -8000, facing: 0}
      - {x: -5657, z: -5657, facing: 4500}
      - {x: -8000, z: 0, facing: 9000}
      - {x: -5657, z: 5657, facing: 13500}
      - {x: 0, z: 8000, facing: 18000}
      - {x: 5657, z: 5657, facing: 22500}
      - {x: 8000, z: 0, facing: 27000}
      - {x: 5657, z: -5657, facing: 31500}
      - {x: -2000, z: -11000, facing: 0, team: 1}
      - {x: 2000, z: -11000, facing: 0, team: 1}
      - {x: -2000, z: 11000, facing: 18000, team: 2}
      - {x: 2000, z: 11000, facing: 18000, team: 2}
