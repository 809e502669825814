name: After a reconnect, each source's stack of a buff is still its own

effects:
  Bless:
    duration: infinite
    stacking: {by: source, limit: 2}
    after_logout: paused
    cues: [Cue.Bless]
    grants_tags: [Status.Blessed]
players: {p1: {}, p2: {}}
network: {rtt: 100ms}
duration: 3s

script:
  - {at: 100ms, by: server, apply: Bless, to: p1, source: p1}
  - {at: 200ms, by: server, apply: Bless, to: p1, source: p2, every: 100ms, times: 2}
  - {at: 1s, by: p1, connection: reconnect}
  - {at: 2s, by: server, apply: Bless, to: p1, source: p2}     # that stack is full
  - {at: 2.5s, by: server, apply: Bless, to: p1, source: p1}   # and this one is not

expect:
  - {view: server, actor: p1, effect: Bless, at: 1.9s, is: 3}
  - {view: server, actor: p1, effect: Bless, at: 2.4s, is: 3}
  - {view: p1, effect: Bless, is: 4}
  - {view: p1, cue: Cue.Bless, sequence: [added, added, removed, removed, added, added]}
