room_size: 2
commands_per_s: 10
mix: {move: 8, attack: 1.5, switch: 0.5, face: 1, cast: 1}
skills: [ember]
chase_percent: 50
visit_s: 20
endings: {leave: 5, vanish: 0, reset: 0, half_frame: 0, resume: 2, stall: 0, lurk: 0, flood: 0, rubbish: 0}
