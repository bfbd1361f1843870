# The default pack: three forms, a few skills, and two small maps.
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

  # The same ground, with two nests of the swarm and something to recover with.
  lair:
    bounds: {min_x: -20000, min_z: -20000, max_x: 20000, max_z: 20000}
    walls:
      - {min_x: -9000, min_z: 4000, max_x: -8500, max_z: 9000}
      - {min_x: 8500, min_z: -9000, max_x: 9000, max_z: -4000}
    spawn_points:
      - {x: -6000, z: -6000, facing: 4500}
      - {x: 6000, z: 6000, facing: 22500}
      - {x: 0, z: -9000, facing: 0}
      - {x: 0, z: 9000, facing: 18000}
    npc_spawns:
      - {npc: swarm, x: -10000, z: -1000, count: 5, spread_mm: 2500}
      - {npc: swarm, x: 10000, z: 1000, count: 5, spread_mm: 2500}
    matter_spawns:
      - {matter: blood_vial, x: 0, z: 0}

stances:
  sit: {speed_percent: 0, fights: false}
  jump: {height_mm: 1200, duration_ms: 600}
  wing: {height_mm: 3000}
  flysword: {height_mm: 3000}
  ride: {fights: false}
  booth: {speed_percent: 0, fights: false}
  chariot: {}

weapon_sounds:
  sword:
    types: [0, 1]
    attack: &one_handed
      [item/weaponattack/1hshorta, item/weaponattack/1hshortb, item/weaponattack/1hshortc]
    hit: [item/weaponattack/hitsword, item/weaponattack/hitswordbig]
  mace:
    types: [2]
    attack: &two_handed
      [item/weaponattack/2hlonga, item/weaponattack/2hlongb,
       item/weaponattack/2hlongc, item/weaponattack/2hlongd]
    hit: [item/weaponattack/hitmace, item/weaponattack/hitmacebig]
  hammer:
    types: [3]
    attack: *one_handed
    hit: [item/weaponattack/hithammer, item/weaponattack/hithammerbig]
  axe:
    types: [4]
    attack: *two_handed
    hit: [item/weaponattack/hitaxe, item/weaponattack/hitaxebig]
  staff:
    types: [5]
    attack: [item/weaponattack/1hshorta, item/weaponattack/1hshortb]
    hit: [item/weaponattack/hithammer]
  bow:
    types: [6, 7, 9]
    attack: [item/weaponattack/bow, item/weaponattack/bowb, item/weaponattack/drawbow]
    hit: [item/weaponattack/hitthrow]
  # Not type 10, so that a wolf's bite is no punch.
  fist:
    types: [8]
    attack:
      [item/weaponattack/fista, item/weaponattack/fistb,
       item/weaponattack/fistc, item/weaponattack/fistd]
    hit: [item/weaponattack/hithand]

actions:
  blood_bolt: {}
  pounce: {}
  night_ward: {}

skills:
  blood_bolt:
    action: blood_bolt
    target: unit
    range_mm: 12000
    energy_cost: 15
    cooldown_ms: 3000
    cast_ms: 250
    launch_ms: 150
    land_ms: 100
    damage: 12
    effects: [{apply_status: bleeding}]
    flight: {path: linear}
    gfx: {fly: gfx/skill/blood_bolt.gfx, hit: gfx/skill/blood_splash.gfx}
  pounce:
    action: pounce
    range_mm: 8000
    energy_cost: 10
    cooldown_ms: 4000
    cast_ms: 0
    launch_ms: 50
    land_ms: 200
    effects: [{dash_mm: 6000, move_ms: 200}]
  night_ward:
    action: night_ward
    target: none
    affects: allies
    energy_cost: 25
    cooldown_ms: 8000
    cast_ms: 100
    launch_ms: 100
    land_ms: 0
    effects: [{apply_status: warded}]

statuses:
  bleeding:
    duration_ms: 3000
    period_ms: 1000
    max_stacks: 3
    effects: [{damage: 2}]
    gfx: {path: gfx/status/bleeding.gfx}
  warded:
    duration_ms: 4000
    shield: 25
    gfx: {path: gfx/status/ward.gfx}

# The tracks are on clips that play once, so an idle swarm sends nothing.
models:
  swarm:
    path: models/swarm.glb
    top_bone: {name: thorax, height_mm: 700}
    anchor: {extra_mm: 200}
    clips:
      - {name: idle, length_ms: 1000}
      - {name: run, length_ms: 400}
      - {name: wounded, length_ms: 500, flipbook: {times: [0], values: [1]}}
      - name: death
        length_ms: 400
        flipbook: {times: [0, 0.5], values: [1, 2]}
        visibility: [{start_frame: 6, hide: [wings]}]
        heights: [{at_ms: 0, height_mm: 700}, {at_ms: 400, height_mm: 200}]
  blood_vial:
    path: models/blood_vial.glb
    bounds: {min_x: -100, min_z: -100, max_x: 100, max_y: 350, max_z: 100}

npcs:
  swarm:
    model: swarm
    hp: 20
    speed_mm_per_s: 4500
    dead_ms: 5000
    attack: {shape: sector, range_mm: 1200, damage: 3, interval_ms: 900, strike_ms: 200}

matter:
  blood_vial:
    model: blood_vial
    revive_ms: 10000
    effects: [{heal: 30, energy: 30}]
