name: A removal that waits for the load stops the cue
# Reported as Unreal issue UE-259543.
cues:
  Cue.Flames: {load_time: 100ms, hold_removal: true}
effects:
  Flare: {duration: 90ms, cues: [Cue.Flames]}
players: {p1: {}}
network: {rtt: 100ms}
rules: {server_rate: 100, client_rate: 100}
script:
  - {at: 0ms, by: server, apply: Flare, to: p1}

expect:
  - {finding: stuck-cue, count: 0}
  - {view: p1, cue: Cue.Flames, sequence: [added, removed]}
