# A small zone for the clients' tests. Everyone starts in the middle, and a lone NPC is out of view.
extends: zone

maps:
  zone:
    bounds: {min_x: -60000, min_z: -60000, max_x: 60000, max_z: 60000}
    view_radius_mm: 5000
    spawn_points:
      - {x: 0, z: 0}
    npc_spawns:
      - {npc: swarm, x: -50000, z: -50000, count: 1}
