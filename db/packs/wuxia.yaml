# A martial-arts MMO's combat, with Chinese clip and asset names. Each skill shows off one part of
# the rules. The paths name a game's own assets: formshift ships none.
extends: arena

weapons:
  sword: {type: 0, suffix: 单手剑}
  twin_swords: {type: 1, suffix: 双手剑}
  spear: {type: 2, suffix: 长兵}
  twin_hammers: {type: 3, suffix: 双手锤}
  axe: {type: 4, suffix: 长斧}
  staff: {type: 5, suffix: 法杖}
  bow: {type: 6, suffix: 弓}
  crossbow: {type: 7, suffix: 弩}
  gauntlets: {type: 8, suffix: 拳套}
  sling: {type: 9, suffix: 弹弓}
  daggers: {type: 11, suffix: 匕首}
  orb: {type: 12, suffix: 法球}
  sabre: {type: 13, suffix: 胧刀}
  scythe: {type: 14, suffix: 镰刀}
  # A fashion weapon, for types 0 and 1.
  fan: {type: 0, suffix: 折扇, action_mask: 0x3}

weapon_sounds:
  fist: {types: [8, 10]}

sounds:
  "1": skill/fire/cast
  "2": skill/fire/burst
  "3": skill/meteor/impact

stances:
  wing: {speed_percent: 130}
  flysword: {speed_percent: 140}
  ride: {speed_percent: 160}
  booth: {model: 摊位}
  chariot: {speed_percent: 80, model: 战车}

models:
  武侠男: {path: models/players/形象/武侠男/躯干/武侠男.ecm}
  武侠女: {path: models/players/形象/武侠女/躯干/武侠女.ecm}
  法师男: {path: models/players/形象/法师男/躯干/法师男.ecm}
  法师女: {path: models/players/形象/法师女/躯干/法师女.ecm}
  巫师男: {path: models/players/形象/巫师男/躯干/巫师男.ecm}
  巫师女: {path: models/players/形象/巫师女/躯干/巫师女.ecm}
  妖精男: {path: models/players/形象/妖精男/躯干/妖精男.ecm}
  妖精女: {path: models/players/形象/妖精女/躯干/妖精女.ecm}
  妖兽男: {path: models/players/形象/妖兽男/躯干/妖兽男.ecm}
  妖兽女: {path: models/players/形象/妖兽女/躯干/妖兽女.ecm}
  刺客男: {path: models/players/形象/刺客男/躯干/刺客男.ecm}
  刺客女: {path: models/players/形象/刺客女/躯干/刺客女.ecm}
  羽芒男: {path: models/players/形象/羽芒男/躯干/羽芒男.ecm}
  羽芒女: {path: models/players/形象/羽芒女/躯干/羽芒女.ecm}
  羽灵男: {path: models/players/形象/羽灵男/躯干/羽灵男.ecm}
  羽灵女: {path: models/players/形象/羽灵女/躯干/羽灵女.ecm}
  剑灵男: {path: models/players/形象/剑灵男/躯干/剑灵男.ecm}
  剑灵女: {path: models/players/形象/剑灵女/躯干/剑灵女.ecm}
  魅灵男: {path: models/players/形象/魅灵男/躯干/魅灵男.ecm}
  魅灵女: {path: models/players/形象/魅灵女/躯干/魅灵女.ecm}
  夜影男: {path: models/players/形象/夜影男/躯干/夜影男.ecm}
  夜影女: {path: models/players/形象/夜影女/躯干/夜影女.ecm}
  月仙男: {path: models/players/形象/月仙男/躯干/月仙男.ecm}
  月仙女: {path: models/players/形象/月仙女/躯干/月仙女.ecm}
  orc_fox: {path: models/players/变身/orc_fox.ecm}
  orc_fox2: {path: models/players/变身/orc_fox2.ecm}
  orc_tiger: {path: models/players/变身/orc_tiger.ecm}
  orc_pander: {path: models/players/变身/orc_pander.ecm}
  shadow_fish_m: {path: models/players/变身/shadow_fish_m.ecm}
  shadow_fish_f: {path: models/players/变身/shadow_fish_f.ecm}
  yeying_reshape_m: {path: models/players/变身/yeying_reshape_m.ecm}
  yeying_reshape_f: {path: models/players/变身/yeying_reshape_f.ecm}
  yuexian_reshape_m: {path: models/players/变身/yuexian_reshape_m.ecm}
  yuexian_reshape_f: {path: models/players/变身/yuexian_reshape_f.ecm}
  金钱蛙:
    path: models/players/变身/金钱蛙.ecm
    dummy_id: 1
    hooks: [{name: HH_Head, height_mm: 500}]
    anchor: {unity_order: true, hook_offset_mm: 200}
    locomotion: {run_sound: move/frog_hop}
    hidden: [舌头]
    clips:
      - name: 站立_空手
        length_ms: 3000
        visibility: [{start_frame: 60, end_frame: 68, show: [舌头]}]
      - name: 行走_空手
        length_ms: 800
        heights:
          [{at_ms: 0, height_mm: 500}, {at_ms: 400, height_mm: 900}, {at_ms: 800, height_mm: 500}]
      - {name: 受伤_空手, length_ms: 300, flipbook: {times: [0], values: [1]}}
      - {name: 死亡_空手, length_ms: 600, flipbook: {times: [0, 0.5], values: [1, 2]}}
  婚礼童: {path: models/players/变身/婚礼童.ecm, dummy_id: 2}
  树鸡: {path: models/players/变身/树鸡.ecm, dummy_id: 3}
  龙: {path: models/players/变身/龙.ecm, dummy_id: 4}
  山贼:
    path: models/npcs/山贼.ecm
    hooks: [{name: HH_Head, height_mm: 1750}]
    anchor: {hook_offset_mm: 200}
    locomotion: {run_threshold_mm_per_s: 3000, run_sound: move/footsteps}
    flipbook:
      graphs: [{clips: [受伤_单手剑], times: [0, 0.6], values: [2, 1]}]
  灵芝:
    path: models/matters/灵芝.ecm
    bounds: {min_x: -200, min_z: -200, max_x: 200, max_y: 400, max_z: 200}
    anchor: {from_center: true}
    flipbook: {cycle_frames: 2, cycle_frames_per_s: 1}
  摊位:
    path: models/booths/摊位.ecm
    bounds: {min_x: -1000, min_z: -600, max_x: 1000, max_y: 2400, max_z: 600}
  战车:
    path: models/chariots/战车.ecm
    bounds: {min_x: -900, min_z: -1600, max_x: 900, max_y: 2000, max_z: 1600}

professions:
  warrior:
    male: 武侠男
    female: 武侠女
    stances: &wingless [sit, jump, flysword, ride, booth, chariot]
  mage:
    male: 法师男
    female: 法师女
    stances: *wingless
  monk:
    male: 巫师男
    female: 巫师女
    anchor: &ghost_race {male_sitting_percent: 100, female_sitting_percent: 50}
    male_transform: shadow_fish_m
    female_transform: shadow_fish_f
    stances: *wingless
  hag:
    male: 妖精男
    female: 妖精女
    male_transform: orc_fox
    female_transform: orc_fox2
    stances: *wingless
  orc:
    male: 妖兽男
    female: 妖兽女
    male_transform: orc_tiger
    female_transform: orc_pander
    stances: *wingless
  ghost:
    male: 刺客男
    female: 刺客女
    anchor: *ghost_race
    male_transform: shadow_fish_m
    female_transform: shadow_fish_f
    stances: *wingless
  archer:
    male: 羽芒男
    female: 羽芒女
    stances: &winged [sit, jump, wing, ride, booth, chariot]
  angel:
    male: 羽灵男
    female: 羽灵女
    stances: *winged
  jianling:
    male: 剑灵男
    female: 剑灵女
    stances: *wingless
  meiling:
    male: 魅灵男
    female: 魅灵女
    stances: *wingless
  yeying:
    male: 夜影男
    female: 夜影女
    anchor: &oboro_race {male_sitting_percent: 100, female_sitting_percent: 100, flying_percent: 50}
    male_transform: yeying_reshape_m
    female_transform: yeying_reshape_f
    stances: *wingless
  yuexian:
    male: 月仙男
    female: 月仙女
    anchor: *oboro_race
    male_transform: yuexian_reshape_m
    female_transform: yuexian_reshape_f
    stances: *wingless

actions:
  stand: {prefix: 站立}
  fightstand: {prefix: 战斗站立}
  run: {prefix: 奔跑}
  walk: {prefix: 行走}
  jump_start: {prefix: 起跳}
  jump_loop: {prefix: 跳跃空中}
  jump_land: {prefix: 跳跃落地}
  attack_1: {prefix: 普攻1}
  attack_2: {prefix: 普攻2}
  attack_3: {prefix: 普攻3}
  attack_4: {prefix: 普攻4}
  attack_toss: {prefix: 投掷}
  takeoff: {prefix: 起飞}
  landon: {prefix: 降落}
  wing: {prefix: 翅膀悬停}
  flysword: {prefix: 飞剑悬停}
  wounded: {prefix: 受伤}
  grounddie: {prefix: 死亡}
  revive: {prefix: 复活}
  exp_fashionweapon: {prefix: 时装武器}
  # These have one clip for all weapons, and put the weapon away.
  sit: {prefix: 打坐, suffix: 通用, hides_weapon: true}
  ride: {prefix: 骑乘, suffix: 通用, hides_weapon: true}
  booth: {prefix: 摆摊, suffix: 通用, hides_weapon: true}
  chariot: {prefix: 战车, suffix: 通用, hides_weapon: true}
  pickup: {prefix: 捡起, suffix: 通用, hides_weapon: true}
  pickup_matter: {prefix: 采集, suffix: 通用, hides_weapon: true}
  using_target_item: {prefix: 使用道具, suffix: 通用, hides_weapon: true}
  exp_wave: {prefix: 招手, suffix: 通用, hides_weapon: true}
  exp_dance: {prefix: 跳舞, suffix: 通用, hides_weapon: true}
  dance: {prefix: 跳舞, suffix: 通用, hides_weapon: true}
  # Skills.
  fireball: {prefix: 火球}
  meteor: {prefix: 陨石}
  combo: {prefix: 三连斩}
  renew: {prefix: 回春, suffix: 通用, hides_weapon: true}
  stun: {prefix: 点穴}
  dash: {prefix: 疾行}
  palm: {prefix: 推山掌}
  ward: {prefix: 护体}
  hex: {prefix: 化形}

# The lengths of clips, in ms. `renew` gives none of its own, so it takes these.
clips:
  回春_通用_吟唱_: 500
  回春_通用_施放起_: 100
  回春_通用_施放落_: 200
  回春_通用_空中翅膀_吟唱_: 600
  受伤_空手: 300
  受伤_单手剑: 500

skills:
  fireball:
    action: fireball
    range_mm: 20000
    energy_cost: 10
    cooldown_ms: 3000
    cast_ms: 400
    launch_ms: 300
    land_ms: 400
    damage: 30
    damage_per_level: 5
    effects: [{apply_status: burn}]
    flight: {path: linear}
    gfx:
      {fly: gfx/技能/火球_飞行.gfx, hit: gfx/技能/火球_击中.gfx, ground: gfx/技能/火球_焦土.gfx,
       fly_hook: HH_右手, hit_hook: HH_Spine}
    sfx: {cast: "1", hit: "2"}
  meteor:
    action: meteor
    target: point
    range_mm: 15000
    energy_cost: 40
    cooldown_ms: 8000
    cast_ms: 1000
    launch_ms: 300
    land_ms: 300
    stationary: true
    damage: 35
    area: {range_mm: 3000}
    flight: {path: falling, height_mm: 10000}
    gfx: {fly: gfx/技能/陨石_飞行.gfx, ground: gfx/技能/陨石_地面.gfx, ground_ms: 2000}
    sfx: {hit: "3"}
  combo:
    action: combo
    target: unit
    range_mm: 3000
    energy_cost: 15
    cooldown_ms: 4000
    cast_ms: 0
    launch_ms: 200
    land_ms: 100
    damage: 10
    sections:
      - {suffix: "1"}
      - {suffix: "2"}
      - {suffix: "3", launch_ms: 400, damage: 20}
    gfx: {hit: gfx/技能/三连斩_击中.gfx, hit_ms: 200}
  renew:
    action: renew
    affects: allies
    range_mm: 15000
    energy_cost: 20
    cooldown_ms: 6000
    effects: [{apply_status: renewing}]
  stun:
    action: stun
    target: unit
    range_mm: 10000
    energy_cost: 20
    cooldown_ms: 8000
    cast_ms: 0
    launch_ms: 200
    land_ms: 200
    effects: [{apply_status: stunned}]
    flight: {path: instant}
    gfx: {fly: gfx/技能/点穴_指风.gfx}
  dash:
    action: dash
    range_mm: 10000
    energy_cost: 10
    cooldown_ms: 4000
    cast_ms: 0
    launch_ms: 0
    land_ms: 200
    effects: [{dash_mm: 6000, move_ms: 200}]
  palm:
    action: palm
    target: none
    energy_cost: 15
    cooldown_ms: 5000
    cast_ms: 0
    launch_ms: 200
    land_ms: 200
    damage: 8
    area: {shape: sector, angle: 12000, range_mm: 4000}
    effects: [{knockback_mm: 4000, move_ms: 250}]
  shield: &ward
    action: ward
    target: none
    affects: allies
    energy_cost: 20
    cooldown_ms: 10000
    cast_ms: 0
    launch_ms: 100
    land_ms: 100
    effects: [{apply_status: shielded}]
  lifesteal: {<<: *ward, effects: [{apply_status: bloodthirsty}]}
  thorns: {<<: *ward, effects: [{apply_status: thorny}]}
  polymorph:
    action: hex
    target: unit
    range_mm: 12000
    energy_cost: 30
    cooldown_ms: 12000
    cast_ms: 500
    launch_ms: 200
    land_ms: 200
    effects: [{apply_status: frog}]
    flight: {path: parabolic, speed_mm_per_s: 12000, height_mm: 3000}
    gfx: {fly: gfx/技能/化形_飞行.gfx, hit: gfx/技能/化形_烟雾.gfx}
  light_step:
    type: passive
    effects: [{apply_status: light_footed}]
  alchemy: {type: produce}
  herb_lore: {type: live}
  sprite_call: {type: goblin}

statuses:
  burn:
    duration_ms: 3000
    period_ms: 1000
    max_stacks: 3
    effects: [{damage: 4, damage_per_level: 1}]
    gfx: {path: gfx/策划联入/状态效果/灼烧.gfx, hook: HH_Spine}
  renewing:
    duration_ms: 5000
    period_ms: 1000
    effects: [{heal: 6, heal_per_level: 2}]
    gfx: {path: gfx/策划联入/状态效果/回春.gfx, hook: HH_Spine}
  stunned:
    duration_ms: 1500
    tags: [stun]
    gfx: {path: gfx/策划联入/状态效果/眩晕.gfx, hook: HH_Head}
  shielded:
    duration_ms: 6000
    shield: 40
    gfx: {path: gfx/策划联入/状态效果/护盾.gfx}
  bloodthirsty:
    duration_ms: 8000
    triggers:
      - {when: hit, direct_only: true, effects: [{heal_percent: 50, to: self}]}
    # On the weapon, and so only in the entity's own shape.
    gfx: {path: gfx/策划联入/状态效果/嗜血.gfx, hook: HH_Blade, on_weapon: true, shape_mask: 1}
  thorny:
    duration_ms: 8000
    triggers:
      - {when: hurt, effects: [{damage_percent: 50}]}
    gfx: {path: gfx/策划联入/状态效果/荆棘.gfx}
  frog:
    duration_ms: 4000
    shape: 0x81
    tags: [silence, disarm]
    stats: {speed_percent: -50}
  light_footed:
    stats: {speed_percent: 10}

npcs:
  bandit:
    model: 山贼
    weapon: sword
    hp: 80
    skills: [combo]
    attack: {shape: sector, range_mm: 2000, damage: 6, interval_ms: 1000, strike_ms: 200}

matter:
  lingzhi:
    model: 灵芝
    revive_ms: 20000
    effects: [{apply_status: renewing}]

maps:
  valley:
    bounds: {min_x: -30000, min_z: -30000, max_x: 30000, max_z: 30000}
    walls:
      - {min_x: -6000, min_z: 14000, max_x: 6000, max_z: 14500}
    spawn_points:
      - {x: -4000, z: -6000}
      - {x: 4000, z: -6000}
    npc_spawns:
      - {npc: bandit, x: 0, z: 6000, count: 4, spread_mm: 4000}
    matter_spawns:
      - {matter: lingzhi, x: 0, z: -12000}
