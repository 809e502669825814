name: Montages in different slots play together, and the first-person one is not replicated

montages:
  ReloadBody: {length: 1s, slot: UpperBody}
  ReloadArms:
    length: 1s
    slot: FirstPerson
    replicate: none
    notifies: [{at: 500ms, event: Event.Reload}]
  Slide: {length: 500ms, slot: Legs}
  Wave: {length: 300ms, slot: UpperBody}
abilities:
  Reload:
    script: |
      montage("ReloadBody")
      await(montage("ReloadArms"))
  Dodge: {montage: Slide}
  Greet: {montage: Wave}
players:
  p1: {abilities: [Reload, Dodge, Greet]}
  p2: {}
network: {rtt: 200ms}

script:
  - {at: 0s, by: p1, tap: Reload}
  - {at: 200ms, by: p1, tap: Dodge}
  - {at: 2s, by: p1, tap: Reload}
  - {at: 2.2s, by: p1, tap: Greet}
  - {at: 4s, by: server, reject: next, for: p1}
  - {at: 4s, by: p1, tap: Reload}

expect:
  - {view: p1, montage: ReloadBody, sequence: [started, completed, started, interrupted, started, interrupted]}
  - {view: p1, montage: ReloadArms, sequence: [started, completed, started, completed, started, interrupted]}
  - {view: p1, montage: ReloadArms, event: interrupted, between: [4.2s, 4.2s]}
  - {view: server, actor: p1, tag: Event.Reload, event: sent, count: 2}
  - {view: p2, actor: p1, montage: ReloadBody, sequence: [started, completed, started, interrupted]}
  - {view: p2, actor: p1, montage: Slide, event: completed, between: [900ms, 900ms]}
  - {view: p2, actor: p1, montage: ReloadArms, sequence: []}
  - {view: p2, actor: p1, tag: Event.Reload, event: sent, count: 0}
