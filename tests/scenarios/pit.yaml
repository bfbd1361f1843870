# A map so small that fighters keep meeting each other, the walls and the grates.
# The odd numbers leave remainders wherever the rules divide.

energy: {max: 100, regen_per_s: 7}

player: {hp: 70, revive_ms: 1510, critical_percent: 30, critical_damage_percent: 175}

forms:
  human:
    speed_mm_per_s: 4999
    attack: {shape: sector, angle: 13337, range_mm: 3100, damage: 19, max_targets: 2}
  wolf:
    speed_mm_per_s: 7013
    switch_cost: 23
    attack: {shape: rect, width_mm: 1501, range_mm: 5000, damage: 27, max_targets: 3, interval_ms: 610}
  mist:
    speed_mm_per_s: 4001
    passes_grates: true
    attack: {shape: circle, range_mm: 3800, damage: 9, max_targets: 4, interval_ms: 790}
  bear:
    locked: true
    speed_mm_per_s: 3203
    switch_cost: 41
    attack: {shape: sector, angle: 27001, range_mm: 2500, damage: 37, max_targets: 5, strike_ms: 330}

default_map: pit

maps:
  pit:
    bounds: {min_x: -4500, min_z: -3500, max_x: 4500, max_z: 3500}
    walls:
      - {min_x: -300, min_z: -700, max_x: 300, max_z: 700}
      - {min_x: -4500, min_z: 1500, max_x: -3100, max_z: 1800}
    grates:
      - {min_x: -50, min_z: 700, max_x: 50, max_z: 3500}
      - {min_x: 2300, min_z: -1700, max_x: 4500, max_z: -1600}
    spawn_points:
      - {x: 0, z: -2500, facing: 0}
      - {x: -2000, z: -1000, facing: 9000, team: 1}
      - {x: -1500, z: 2000, facing: 13500, team: 1}
      - {x: 2000, z: 1000, facing: 27000, team: 2}
      - {x: 1300, z: -2000, facing: 31500, team: 2}
