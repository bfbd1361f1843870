# A pack in every kind of file, which uses each shorthand.
extends: arena

energy: {regen_per_s: 0}
player: {critical_percent: 0}
default_map: glen

forms:
  mist: null
  bear:
    locked: yes
    color: "#7a4b21"
    attack: &maul {shape: sector, angle: 18000, range_mm: 2500, damage: 31, strike_ms: 300}
  boar:
    speed_mm_per_s: 6100
    attack:
      <<: *maul
      damage: 13

maps:
  lair: null
  glen:
    bounds: {min_x: -30000, min_z: -30000, max_x: 30000, max_z: 30000}
    walls:
      - {min_x: 9000, min_z: -1000, max_x: 9500, max_z: 1000}
    grates:
      - {min_x: -9500, min_z: -1000, max_x: -9000, max_z: 1000}
    spawn_points:
      - {x: 0, z: 0}
    npc_spawns:
      - {npc: post, x: 0, z: 2000}
  wilds:
    bounds: {min_x: -200000, min_z: -200000, max_x: 200000, max_z: 200000}
    view_radius_mm: 20000
    spawn_points:
      - {x: 0, z: 0}
    npc_spawns:
      - {npc: post, x: 0, z: 2000}
      - {npc: post, x: 150000, z: 150000}
    matter_spawns:
      - {matter: berry, x: 0, z: -3000}

npcs:
  post:
    hp: 500
    speed_mm_per_s: 0
    sight_mm: 0
    think_ms: 3600000
    attack: {shape: circle, range_mm: 0, damage: 0}
  imp:
    model: imp
    skills: [ember]
    attack: {shape: sector, damage: 3}

matter:
  berry:
    effects: [{heal: 5}]
    revive_ms: 2000

actions:
  ember: {prefix: 火星}
  bow: {prefix: Bow}

clips:
  火星_空手_吟唱_: 200

weapon_sounds:
  flail:
    types: [11]
    attack: [7, item/flail]
    hit: [12]

professions:
  trickster:
    male: imp
    female: imp
    stances: [sit, jump]

models:
  imp:
    locomotion: {idle: Idle, walk: Walk, run: Walk, run_sound: 7}
    hidden: [Fan]
    flipbook:
      graphs:
        - {clips: [Walk], times: [0, 0.5], values: [2, 3]}
