name: An actor leaves a distant client after 5s, and returns with state that no listener hears

attributes:
  Vitals: {Health: 100}
effects:
  Frost: {duration: 60s, grants_tags: [Status.Frozen], cues: [Cue.Frost]}
  Chip: {modifiers: [{attribute: Health, add: -10}], cues: [Cue.Chip]}
players:
  scout: {position: [0, 0]}
  hermit: {position: [-500m, 0]}
npcs:
  wolf: {position: [10m, 0], cull_distance: 100m}
network: {rtt: 100ms}

script:
  - {at: 0ms, by: server, apply: Frost, to: wolf}
  - {at: 1s, by: server, teleport: [300m, 0], for: scout}
  - {at: 5s, by: server, apply: Chip, to: wolf}
  - {at: 7s, by: server, apply: Chip, to: wolf}
  - {at: 8s, by: server, teleport: [0, 0], for: scout}

expect:
  - {view: scout, avatar: wolf, event: culled, between: [6.05s, 6.05s], count: 1}
  - {view: scout, avatar: wolf, event: relevant, between: [8.05s, 8.05s], count: 1}
  - {view: scout, actor: wolf, tag: Status.Frozen, sequence: [false, true, false, true]}
  - {view: scout, actor: wolf, tag: Status.Frozen, notified: [true]}
  - {view: scout, actor: wolf, cue: Cue.Frost, sequence: [added, removed, added]}
  - {view: scout, actor: wolf, cue: Cue.Frost, event: on-active, count: 1}
  - {view: scout, actor: wolf, cue: Cue.Chip, event: executed, count: 1}
  - {view: scout, actor: wolf, attribute: Health, at: 8s, is: 90}
  - {view: scout, actor: wolf, attribute: Health, is: 80}
  # The wolf never reached this client, which has not diverged for that.
  - {view: hermit, actor: wolf, tag: Status.Frozen, sequence: [false]}
  - {finding: diverged, count: 0}
