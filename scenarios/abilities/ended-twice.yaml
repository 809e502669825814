name: When both machines end an ability at once, each cleans up only once

abilities:
  Channel: {owns_tags: [State.Busy], script: await(input_press())}
players:
  p1: {abilities: [Channel]}
network: {rtt: 100ms}

script:
  - {at: 0ms, by: p1, tap: Channel}
  - {at: 300ms, by: p1, cancel: Channel}
  - {at: 300ms, by: server, cancel: Channel, for: p1}
  - {at: 1s, by: p1, tap: Channel}   # a count left at -1 would now hide the tag

expect:
  - {view: p1, ability: Channel, sequence: [activated, cancelled, activated]}
  - {view: p1, tag: State.Busy, sequence: [false, true, false, true]}
  - {view: server, tag: State.Busy, sequence: [false, true, false, true]}
