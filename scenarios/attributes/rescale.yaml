name: Health keeps its share when its maximum changes

attributes:
  Body:
    MaxHealth: 100
    Health: {default: 50, min: 0, max: MaxHealth, rescale: true}
effects:
  Giant: {duration: 1s, modifiers: [{attribute: MaxHealth, multiply: 2}]}
players: {p1: {}, p2: {}}
network: {rtt: 100ms}

script:
  - {at: 100ms, by: server, apply: Giant, to: p1}

expect:
  - {view: p1, attribute: MaxHealth, sequence: [100, 200, 100]}
  - {view: p1, attribute: Health, sequence: [50, 100, 50]}
  - {view: p2, actor: p1, attribute: Health, sequence: [50, 100, 50]}
