# laglab judge server.jsonl p1.jsonl --expect expect.yaml
expect:
  - {view: p1, attribute: Ammo, sequence: [30, 29, 28, 29]}
  - {view: server, attribute: Ammo, is: 29}
  - {view: p1, ability: Fire, event: rejected, count: 1}
  # This engine has a bug: its first muzzle flash plays twice. Take this line out to see it.
  - {finding: double-cue, view: p1}
