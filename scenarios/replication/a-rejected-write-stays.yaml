name: A client's write of a property outlives its rejection, until the server's value changes

properties: {Arrows: 10}
abilities:
  Loose: {script: 'set_property("Arrows", property("Arrows") - 1)'}
players:
  early: {abilities: [Loose]}
  late: {abilities: [Loose]}
network: {rtt: 100ms}

script:
  - {at: 0ms, by: server, reject: next, for: early}
  - {at: 0ms, by: server, reject: next, for: late}
  - {at: 100ms, by: early, tap: Loose}
  - {at: 100ms, by: late, tap: Loose}
  - {at: 1s, by: server, set_property: Arrows, value: 12, for: early}

expect:
  - {view: early, property: Arrows, sequence: [10, 9, 12]}
  - {view: late, property: Arrows, sequence: [10, 9]}
  - {finding: diverged, view: late, count: 1}
  - {finding: diverged, view: early, count: 0}
