name: A player state is always relevant, and is updated once a second unless GAS forces it

attributes:
  Vitals: {Mana: 100}
effects:
  Sip: {modifiers: [{attribute: Mana, add: -5}]}
  Mark: {duration: infinite, grants_tags: [Status.Marked]}
  Glow: {duration: infinite, cues: [Cue.Glow]}
montages:
  Wave: {length: 2s}
abilities:
  Greet: {policy: server-only, montage: Wave}
players:
  slow: {ability_system: player-state, abilities: [Greet], cull_distance: 50m, position: [0, 0]}
  pawn: {ability_system: avatar, update_rate: 1, abilities: [Greet], position: [0, 0]}
  far: {position: [80m, 0]}
network: {rtt: 100ms}

script:
  - {at: 100ms, by: server, apply: Sip, to: slow}
  - {at: 100ms, by: server, apply: Mark, to: slow}
  - {at: 100ms, by: server, teleport: [1m, 0], for: slow}
  - {at: 1.1s, by: server, remove: Mark, from: slow}
  - {at: 2.1s, by: server, apply: Glow, to: slow}
  - {at: 3.1s, by: server, activate: Greet, for: slow}
  - {at: 3.1s, by: server, activate: Greet, for: pawn}
duration: 7s

expect:
  - {view: slow, position: x, at: 150ms, is: 100}
  - {view: slow, attribute: Mana, at: 1s, is: 100}
  - {view: slow, attribute: Mana, at: 1.05s, is: 95}
  - {view: slow, tag: Status.Marked, at: 1.15s, is: false}
  - {view: slow, cue: Cue.Glow, event: added, between: [2.15s, 2.15s]}
  - {view: pawn, actor: slow, montage: Wave, event: started, between: [4.05s, 4.05s]}
  - {view: slow, actor: pawn, montage: Wave, event: started, between: [3.15s, 3.15s]}
  - {view: far, actor: slow, attribute: Mana, is: 95}
  - {view: far, actor: slow, position: x, is: 0}
