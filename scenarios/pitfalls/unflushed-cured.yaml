name: A dormant door that is flushed opens for everybody

properties: {Open: 0}
abilities:
  Unlock:
    policy: server-only
    script: |
      set_property("Open", 1, "door")
      flush_dormancy("door")
players:
  p1: {abilities: [Unlock]}
npcs:
  door: {dormant: true}
network: {rtt: 100ms}

script:
  - {at: 0ms, by: p1, tap: Unlock}

expect:
  - {view: p1, actor: door, property: Open, is: 1}
