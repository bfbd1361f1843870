# The pack of duel.scenario: the arena with a fourth form, and one skill that burns.
extends: arena

switch:
  windup_ms: 250
  cooldown_ms: 300

energy:
  regen_per_s: 0

forms:
  wolf:
    attack: {damage: 25}
  bat:
    speed_mm_per_s: 8000
    switch_cost: 30
    attack: {shape: circle, range_mm: 1500, damage: 5, interval_ms: 200, strike_ms: 50, max_targets: 2}

weapons:
  sword: {type: 0, suffix: 单手剑}

actions:
  flame: {prefix: 火球}

skills:
  flame:
    action: flame
    cast_ms: 400
    launch_ms: 300
    land_ms: 400
    cooldown_ms: 3000
    range_mm: 20000
    energy_cost: 10
    damage: 30
    flight: {path: linear, speed_mm_per_s: 20000}
    gfx: {fly: gfx/flame_fly.gfx, hit: gfx/flame_hit.gfx, ground: gfx/scorch.gfx}
    effects:
      - apply_status: scorched

statuses:
  scorched:
    duration_ms: 3000
    period_ms: 1000
    gfx: {path: gfx/策划联入/状态效果/灼烧.gfx, hook: HH_Spine}
    effects:
      - damage: 4
