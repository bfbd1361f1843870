# One big room: the arena's rules on a square kilometre, with 10,000 NPCs. Players start anywhere
# on it, and hear only of what is within 40 m.
extends: arena

default_map: zone

maps:
  zone:
    bounds: {min_x: -500000, min_z: -500000, max_x: 500000, max_z: 500000}
    view_radius_mm: 40000
    spawn_points:
      - {x: 0, z: 0, spread_mm: 495000}
    npc_spawns:
      - {npc: swarm, x: 0, z: 0, count: 10000, spread_mm: 495000}
