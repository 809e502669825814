name: Clamping only the current value lets the base run away

attributes:
  Body:
    MaxHealth: 100
    Health: {default: 100, min: 0, max: MaxHealth}
    Leaky: {default: 100, min: 0, max: MaxHealth, clamp: current}
    Armour: {default: 80, max: 100, clamp: base}
effects:
  Heal: {modifiers: [{attribute: Health, add: 50}, {attribute: Leaky, add: 50}]}
  Hurt: {modifiers: [{attribute: Health, add: -30}, {attribute: Leaky, add: -30}]}
  Forge: {modifiers: [{attribute: Armour, add: 50}]}
  Bulwark: {duration: infinite, modifiers: [{attribute: Armour, add: 25}]}
players: {p1: {}}
network: {rtt: 100ms}

script:
  - {at: 100ms, by: server, apply: Heal, to: p1}
  - {at: 200ms, by: server, apply: Hurt, to: p1}
  - {at: 300ms, by: server, apply: Forge, to: p1}
  - {at: 400ms, by: server, apply: Bulwark, to: p1}

expect:
  - {view: p1, attribute: Health, sequence: [100, 70]}
  - {view: p1, attribute: Leaky, sequence: [100]}   # its base went to 150, then 120
  - {view: p1, attribute: Armour, sequence: [80, 100, 125]}
