name: A notify runs on clients, and for a value that the client has written only on request

properties:
  Stance: {notify: 'add_loose_tag(value == 0 and "Seen.FromZero" or "Seen.Again")'}
  Grip: {notify_always: true, notify: 'add_loose_tag("Seen.Grip")'}
players: {p1: {}, p2: {}}
network: {rtt: 100ms}

script:
  - {at: 0ms, by: p1, set_property: Stance, value: 2}
  - {at: 0ms, by: p1, set_property: Grip, value: 2}
  - {at: 100ms, by: server, set_property: Stance, value: 2, for: p1}
  - {at: 100ms, by: server, set_property: Grip, value: 2, for: p1}

expect:
  - {view: p2, actor: p1, tag: Seen.FromZero, at: 150ms, is: true}
  - {view: p1, tag: Seen.FromZero, sequence: [false]}
  - {view: p1, tag: Seen.Again, sequence: [false]}
  - {view: p1, tag: Seen.Grip, sequence: [false, true]}
  - {view: server, actor: p1, tag: Seen, sequence: [false]}
