name: A cue that takes 100ms to load is removed after 90ms, and plays for ever
# Reported as Unreal issue UE-259543.
cues:
  Cue.Flames: {load_time: 100ms}
effects:
  Flare: {duration: 90ms, cues: [Cue.Flames]}
players: {p1: {}}
network: {rtt: 100ms}
rules: {server_rate: 100, client_rate: 100}
script:
  - {at: 0ms, by: server, apply: Flare, to: p1}

expect:
  - {finding: stuck-cue, view: p1, count: 1}
  - {view: p1, cue: Cue.Flames, sequence: [removed, added]}
