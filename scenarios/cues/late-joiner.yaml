name: A late joiner finds a lasting cue playing, but did not see it begin

effects:
  Ablaze: {duration: infinite, cues: [Cue.Flames]}
  Spark: {cues: [Cue.Spark]}
players:
  present: {}
  soon: {online: false}
  late: {online: false}
npcs:
  beacon: {replication: full}   # clients get the effect, and judge by its age
  torch: {}                     # clients rely on a multicast
network: {rtt: 100ms}

script:
  - {at: 0s, by: server, apply: Ablaze, to: beacon}
  - {at: 0s, by: server, apply: Ablaze, to: torch}
  - {at: 0s, by: server, apply: Spark, to: torch}
  - {at: 1s, by: soon, go: online}
  - {at: 3s, by: late, go: online}

expect:
  - {view: present, actor: beacon, cue: Cue.Flames, sequence: [on-active, added]}
  - {view: present, actor: torch, cue: Cue.Flames, sequence: [added, on-active]}
  - {view: soon, actor: beacon, cue: Cue.Flames, sequence: [on-active, added]}
  - {view: soon, actor: torch, cue: Cue.Flames, event: on-active, count: 0}
  - {view: soon, actor: torch, cue: Cue.Flames, sequence: [added]}
  - {view: soon, actor: torch, cue: Cue.Spark, sequence: []}
  - {view: late, actor: beacon, cue: Cue.Flames, event: on-active, count: 0}
  - {view: late, actor: beacon, cue: Cue.Flames, sequence: [added]}
